apiVersion: argocd-conformance/v1
kind: Scenario
name: auto-sync-needs-a-difference
summary: A new commit is synced only if it makes the app OutOfSync.
labels: [auto-sync]
features: [auto-sync-only-out-of-sync]
application:
  spec: {syncPolicy: {automated: {prune: true, allowEmpty: true}}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      files: {notes.txt: No manifest changes.}
  - name: outcome
    consistently: {since: installed, app: {sync: Synced, newOperations: 0}}
variants:
  - name: no-difference
    summary: Neither a commit that changes no manifest nor one that cannot be rendered starts a sync.
    insert:
      outcome:
        - name: break
          commit:
            files: {broken.jsonnet: "{"}
        - name: unknown
          eventually: {app: {sync: Unknown, condition: ComparisonError}}
        - name: still-no-sync
          consistently: {since: outcome, app: {sync: [Synced, Unknown], newOperations: 0}}
  - name: difference
    summary: A commit that changes a manifest starts one sync.
    control: true
    steps:
      - name: change
        commit:
          patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
      - name: outcome
        eventually: {app: {sync: Synced, operation: Succeeded, newOperations: 1}}
