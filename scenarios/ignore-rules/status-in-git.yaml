apiVersion: argocd-conformance/v1
kind: Scenario
name: status-in-git
summary: ignoreResourceStatusField decides for which kinds a status in Git is compared with the live one.
labels: [ignore-rules]
features: [ignore-resource-status]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: api}, spec: {maxUnavailable: 1}, status: {expectedPods: 5}}
  - name: installed
    eventually: {app: {operation: Succeeded}}
  - name: look
    refresh: {}
  - name: compared
    eventually: {app: {sync: Synced, operation: Succeeded}}
variants:
  - name: default
    summary: By default no status is compared.
    known:
      - cause: change
        argocd: "<3.0.0"
        failsAt: compared
        matching: {app: {sync: OutOfSync, operation: Succeeded}}
        symptom: Before 3.0 the default is crd, so a status in Git leaves any other kind OutOfSync.
        advice: Take the status out of Git, or set ignoreResourceStatusField to all.
  - name: all
    summary: With all, no status is compared.
    settings: {config: {resource.compareoptions: "ignoreResourceStatusField: all"}}
  - name: crd
    summary: With crd, as by default before 3.0, every status but a CRD's is compared.
    control: true
    settings: {config: {resource.compareoptions: "ignoreResourceStatusField: crd"}}
    steps:
      - &both
        name: install
        commit:
          manifests:
            - *budget
            - apiVersion: apiextensions.k8s.io/v1
              kind: CustomResourceDefinition
              metadata: {name: samples.status-in-git.example.com}
              spec:
                group: status-in-git.example.com
                names: {kind: Sample, plural: samples}
                scope: Namespaced
                versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
              status: {storedVersions: [v0]}
      - name: compared
        eventually:
          app: {operation: Succeeded}
          resources:
            - &budget-only
              ref: Application
              path: '[.status.resources[] | select(.status != "Synced") | .kind] | sort'
              equals: [PodDisruptionBudget]
  - name: none
    summary: With none, every status is compared.
    settings: {config: {resource.compareoptions: "ignoreResourceStatusField: none"}}
    steps:
      - *both
      - name: compared
        eventually:
          app: {operation: Succeeded}
          resources: [{<<: *budget-only, equals: [CustomResourceDefinition, PodDisruptionBudget]}]
    known:
      - cause: defect
        argocd: "<3.0.0"
        failsAt: compared
        matching: {resources: [*budget-only]}
        symptom: The documented value none is not recognised, and counts as crd.
        advice: Write "off" in its place.
