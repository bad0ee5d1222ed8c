apiVersion: argocd-conformance/v1
kind: Scenario
name: rollback-runs-hooks
summary: Going back to an earlier release runs its hooks, as deploying it did.
labels: [public-bug, operations]
links: [https://github.com/argoproj/argo-cd/issues/1927]
features: [rollback]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: migration, annotations: {argocd.argoproj.io/hook: Sync}}, data: {release: one}}]
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      patch:
        - {ref: ConfigMap/settings, merge: {data: {release: two}}}
        - {ref: ConfigMap/migration, merge: {data: {release: two}}}
  - name: second-sync
    sync: {}
  - name: upgraded
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/migration, path: .data.release, equals: two}]
  - name: go-back
    rollback: {to: installed}
  - name: went-back
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
  - name: hook-ran
    eventually:
      resources: [{ref: ConfigMap/migration, path: .data.release, equals: one}]
variants:
  - name: rollback
    summary: The app is rolled back.
    known:
      - cause: pitfall
        failsAt: hook-ran
        matching:
          resources: [{ref: ConfigMap/migration, path: .data.release, equals: two}]
        symptom: A rollback always uses the strategy apply, so no hook runs, and nothing undoes a migration.
        advice: Revert the commit in Git, or sync to the earlier revision, instead of rolling back.
  - name: revert
    summary: The commit is reverted in Git and synced.
    control: true
    steps:
      - name: go-back
        commit:
          patch:
            - {ref: ConfigMap/settings, merge: {data: {release: one}}}
            - {ref: ConfigMap/migration, merge: {data: {release: one}}}
    insert:
      go-back:
        - name: third-sync
          sync: {}
