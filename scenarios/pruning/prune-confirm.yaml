apiVersion: argocd-conformance/v1
kind: Scenario
name: prune-confirm
summary: An object with Prune=confirm is pruned only once that has been confirmed.
links: [https://github.com/argoproj/argo-cd/pull/20497]
labels: [public-bug, pruning]
features: [prune-confirm-resource]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: precious, annotations: {argocd.argoproj.io/sync-options: Prune=confirm}}
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: remove
    commit: {remove: ConfigMap/precious}
  - name: asks-first
    eventually:
      app: {operation: Running, message: confirmation}
      resources: [{ref: ConfigMap/precious}]
  # A confirmation must be dated after the sync began.
  - name: confirm
    editApp: {merge: {metadata: {annotations: {argocd.argoproj.io/deletion-approved: "2999-01-01T00:00:00Z"}}}}
  - name: pruned
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/precious, absent: true}]
known:
  - cause: change
    argocd: "<2.14.0"
    failsAt: asks-first
    matching:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/precious, absent: true}]
    symptom: This release does not know Prune=confirm, and prunes the object without asking.
    advice: Upgrade to 2.14.0 or later, or use Prune=false.
