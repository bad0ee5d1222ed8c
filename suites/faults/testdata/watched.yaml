# Comparisons are periodic, so that the checks rest on watches alone.
apiVersion: argocd-conformance/v1
kind: Scenario
name: built-in
comparisons: periodic
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: dial}, data: {value: steady}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: announce
    apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: last-check-is-next}}]}
  - name: steady
    consistently:
      comparisons: 15
      resources: [{ref: ConfigMap/dial, path: .data.value, equals: steady}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: custom
comparisons: periodic
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: define
    apply:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: dials.example.com}
          spec:
            group: example.com
            scope: Namespaced
            names: {kind: Dial, plural: dials}
            versions:
              - name: v1
                served: true
                storage: true
                schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  - name: defined
    eventually:
      resources: [{ref: Dial, absent: true}]
  - name: install
    commit:
      manifests: [{apiVersion: example.com/v1, kind: Dial, metadata: {name: dial}, data: {value: steady}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: announce
    apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: last-check-is-next}}]}
  - name: steady
    consistently:
      comparisons: 15
      resources: [{ref: Dial/dial, path: .data.value, equals: steady}]
