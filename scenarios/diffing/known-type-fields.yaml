apiVersion: argocd-conformance/v1
kind: Scenario
name: known-type-fields
summary: A field of a custom resource that is declared to be of a Kubernetes type is compared by value, not by spelling.
labels: [diffing]
features: [known-type-fields]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  # An Application's Helm values stand for any custom resource, which saves making a CRD.
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: known-type-fields-custom, annotations: {argocd.argoproj.io/skip-reconcile: "true"}}
          spec:
            source:
              path: chart
              helm:
                valuesObject:
                  pod: {containers: [{name: main, resources: {requests: {cpu: 100m}}}]}
                  disks: [{size: 1024Mi}, {size: 4096}]
                  sidecar: {limits: {cpu: 2000m}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: duration}, data: {pause: 60s}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: undeclared}, data: {limit: 60s}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: changed}, data: {pause: 60s}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: respell-quantities
    edit:
      ref: Application/known-type-fields-custom
      jq: '.spec.source.helm.valuesObject |= (.pod.containers[0].resources.requests.cpu = "0.1" | .disks = [{size: "1Gi"}, {size: "4096"}] | .sidecar.limits.cpu = "2")'
  - name: respell-durations
    apply:
      serverSide: true
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: duration}, data: {pause: 1m}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: undeclared}, data: {limit: 1m}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: changed}, data: {pause: 2m}}
  - name: compared
    eventually:
      resources:
        - &drifted
          ref: Application
          path: '[.status.resources[] | select(.status != "Synced") | .name] | sort'
          equals: [changed, duration, known-type-fields-custom, undeclared]
variants:
  - name: undeclared
    summary: By default another spelling is drift.
    control: true
  - name: declared
    summary: A pod's spec, a container's resources, a quantity and a duration may be spelt otherwise, but not changed.
    settings:
      config:
        resource.customizations.knownTypeFields.ConfigMap: "[{field: data.pause, type: meta/v1/Duration}]"
        resource.customizations.knownTypeFields.argoproj.io_Application: |
          - {field: spec.source.helm.valuesObject.pod, type: core/v1/PodSpec}
          - {field: spec.source.helm.valuesObject.disks.size, type: core/Quantity}
          - {field: spec.source.helm.valuesObject.sidecar, type: core/v1/ResourceRequirements}
    steps:
      - name: compared
        eventually: {resources: [{<<: *drifted, equals: [changed, undeclared]}]}
