apiVersion: argocd-conformance/v1
kind: Scenario
name: namespace-ownership
summary: A namespace that gets the app's tracking mark through managedNamespaceMetadata is not pruned, but goes with the app.
labels: [sync-options]
features: [owned-namespace]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
  spec:
    destination: {namespace: conformance-owned}
    syncPolicy:
      syncOptions: [CreateNamespace=true]
      managedNamespaceMetadata: {labels: {team: shop}}
steps:
  - name: install
    commit: {fixture: settings}
  # The annotation tracks from 3.0, and the label before.
  - name: mark
    editApp:
      jq: |
        .spec.syncPolicy.managedNamespaceMetadata = {
          labels: {"app.kubernetes.io/instance": .metadata.name},
          annotations: {"argocd.argoproj.io/tracking-id": "\(.metadata.name):/Namespace:/conformance-owned"}
        }
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: pruning-sync
    sync: {prune: true}
  - name: not-pruned
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Namespace/conformance-owned, path: .status.phase, equals: Active}]
  - name: delete-app
    deleteApp: {}
  - name: outcome
    eventually:
      resources: [{ref: Namespace/conformance-owned, path: .status.phase, equals: Terminating}]
variants:
  - name: tracked
    summary: The metadata has the tracking mark.
  - name: untracked
    summary: With other metadata the namespace outlives the app.
    control: true
    application: {spec: {destination: {namespace: conformance-unowned}}}
    omit: [mark, pruning-sync, not-pruned]
    steps:
      - name: outcome
        eventually:
          resources:
            - {ref: Application, absent: true}
            - {ref: Namespace/conformance-unowned, path: .status.phase, equals: Active}
