apiVersion: argocd-conformance/v1
kind: Scenario
name: failed-commit-not-repeated
summary: A commit whose automated sync has failed is not tried again, but the next commit is.
labels: [auto-sync]
features: [auto-sync-no-reattempt]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}, retry: {limit: 0}}}
steps:
  - name: break
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: broken, labels: {release: not a label}}}]
  - name: failed
    eventually: {app: {sync: OutOfSync, operation: Failed}}
  - name: outcome
    consistently: {app: {sync: OutOfSync, newOperations: 0}}
  - name: reported
    eventually: {app: {condition: SyncError}}
variants:
  - name: same-commit
    summary: No other sync starts although self-heal is on, and the app reports the failure.
  - name: same-commits-of-sources
    summary: The same holds for an app with a list of sources.
    application: {spec: {sources: [{path: .}]}}
  - name: next-commit
    summary: The commit that mends the manifest is synced.
    control: true
    omit: [reported]
    insert:
      failed:
        - name: mend
          commit:
            patch: {ref: ConfigMap/broken, merge: {metadata: {labels: {release: two}}}}
    steps:
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/broken}]
  - name: other-parameters
    summary: The same commit is tried again once the app's parameters change.
    omit: [reported]
    insert:
      failed: [{name: new-parameter, editApp: {merge: {spec: {source: {directory: {recurse: true}}}}}}]
    steps:
      - name: outcome
        eventually: {app: {operation: Failed, newOperations: 1}}
