apiVersion: argocd-conformance/v1
kind: Scenario
name: child-edited-by-hand
summary: A self-healing parent turns a child's auto-sync back on, unless it ignores that field.
labels: [app-of-apps]
features: [app-of-apps-ignore-differences]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit:
      # The child has nothing to sync. RespectIgnoreDifferences can write an old status back, which would leave its sync Running for ever.
      files: {app/notes.txt: Holds no manifest.}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: child-edited}
          spec: {source: {path: app}, syncPolicy: {automated: {prune: true}, syncOptions: [Validate=false]}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Application/child-edited, path: .status.sync.status, equals: Synced}]
  - name: turn-off
    edit: {ref: Application/child-edited, merge: {spec: {syncPolicy: {automated: null}}}}
  - name: outcome
    eventually:
      app: {sync: Synced}
      resources: [{ref: Application/child-edited, path: &automated .spec.syncPolicy.automated != null, equals: true}]
variants:
  - name: ignored
    summary: The parent stays Synced, and the edit outlasts its next sync.
    application:
      spec:
        syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}
        ignoreDifferences: [{group: '*', kind: Application, jsonPointers: [/spec/syncPolicy/automated]}]
    steps:
      - name: outcome
        consistently:
          app: {sync: Synced, newOperations: 0}
    insert:
      outcome:
        - name: change
          commit:
            patch: {ref: Application/child-edited, merge: {spec: {revisionHistoryLimit: 3}}}
        - name: edit-kept
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources:
              - {ref: Application/child-edited, path: .spec.revisionHistoryLimit, equals: 3}
              - {ref: Application/child-edited, path: *automated, equals: false}
  - name: not-ignored
    summary: The edit is undone.
    control: true
