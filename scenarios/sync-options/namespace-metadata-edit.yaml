apiVersion: argocd-conformance/v1
kind: Scenario
name: namespace-metadata-edit
summary: With automated sync, a change to managedNamespaceMetadata alone reaches the namespace.
links: [https://github.com/argoproj/argo-cd/issues/12661]
labels: [public-bug, sync-options]
features: [managed-namespace-metadata]
application:
  spec:
    destination: {namespace: conformance-relabelled}
    syncPolicy:
      automated: {prune: true}
      syncOptions: [CreateNamespace=true]
      managedNamespaceMetadata: {labels: {team: shop}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    editApp: {merge: {spec: {syncPolicy: {managedNamespaceMetadata: {labels: {team: bank}}}}}}
  - name: followed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Namespace/conformance-relabelled, path: .metadata.labels.team, equals: bank}]
variants:
  - name: no-self-heal
    summary: The app prunes, but does not self-heal.
    known:
      - cause: defect
        failsAt: followed
        matching:
          app: {sync: OutOfSync, newOperations: 0}
          resources: [{ref: Namespace/conformance-relabelled, path: .metadata.labels.team, equals: shop}]
        symptom: The app turns OutOfSync with no object to show for it, and no sync starts because the revision has been synced before.
        advice: Turn on both prune and selfHeal, sync by hand, or commit a Namespace manifest instead.
  - name: self-heal
    summary: The app prunes and self-heals.
    application: {spec: {destination: {namespace: conformance-healed-labels}, syncPolicy: {automated: {selfHeal: true}}}}
    steps:
      - name: followed
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Namespace/conformance-healed-labels, path: .metadata.labels.team, equals: bank}]
