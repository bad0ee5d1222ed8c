apiVersion: argocd-conformance/v1
kind: Scenario
name: in-vain
summary: This waits until the deadline for an object that never comes.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}, within: 5m}
  - name: announce
    apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: last-check-is-next}}]}
  - name: awaited
    eventually:
      resources: [{ref: ConfigMap/never}]
