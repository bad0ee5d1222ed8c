apiVersion: argocd-conformance/v1
kind: Scenario
name: deletion-health
summary: An object is Progressing while it is being deleted, even if its kind has no health check.
labels: [health]
features: [health-pending-deletion]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}]}
  - name: healthy
    eventually: {app: {sync: Synced, operation: Succeeded, health: Healthy}}
  - name: delete
    delete: {ref: ConfigMap/held}
  - name: compare
    refresh: {}
  - name: progressing
    eventually: {app: {health: Progressing}}
variants:
  - name: being-deleted
    summary: A deletion that a finalizer holds makes the app Progressing.
  - name: finalizer-only
    summary: The finalizer alone does not.
    control: true
    omit: [delete, compare, progressing]
