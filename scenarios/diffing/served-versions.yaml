apiVersion: argocd-conformance/v1
kind: Scenario
name: served-versions
summary: An object is compared in the version that Git gives it, whichever version of its kind the cluster prefers.
labels: [diffing]
features: [three-way-diff]
application:
  # In the second cluster, the definition does not stall the cache that other cases depend on.
  spec: {destination: {name: second}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: dials.versions.example.com}
          spec:
            group: versions.example.com
            scope: Namespaced
            names: {kind: Dial, plural: dials}
            versions:
              - &v1 {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
              - {<<: *v1, name: v1beta1, storage: false}
        - {apiVersion: versions.example.com/v1, kind: Dial, metadata: {name: preferred}, spec: {level: 1}}
        - {apiVersion: versions.example.com/v1beta1, kind: Dial, metadata: {name: older}, spec: {level: 1}}
        - apiVersion: autoscaling/v1
          kind: HorizontalPodAutoscaler
          metadata: {name: built-in}
          spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: none}, maxReplicas: 2, targetCPUUtilizationPercentage: 50}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: Application, path: '[.status.resources[] | select(.namespace) | {(.name): .version}] | add', equals: {preferred: v1, older: v1beta1, built-in: v1}}
  - name: stays-synced
    consistently: {comparisons: 1, app: {sync: Synced}}
  - name: turn-dial
    edit: {ref: Dial/older, cluster: second, merge: {spec: {level: 2}}}
  - name: move-target
    edit: {ref: HorizontalPodAutoscaler/built-in, cluster: second, jq: '.spec.metrics[0].resource.target.averageUtilization = 70'}
  - name: drifted
    eventually:
      app: {sync: OutOfSync}
      resources: [{ref: Application, path: '[.status.resources[] | select(.status != "Synced") | .name] | sort', equals: [built-in, older]}]
  # A rule names no version, and its paths are those of the version in Git.
  - name: ignore
    editApp:
      merge:
        spec:
          ignoreDifferences:
            - {group: versions.example.com, kind: Dial, jsonPointers: [/spec/level]}
            - {group: autoscaling, kind: HorizontalPodAutoscaler, jsonPointers: [/spec/targetCPUUtilizationPercentage]}
  - name: ignored
    eventually: {app: {sync: Synced}}
