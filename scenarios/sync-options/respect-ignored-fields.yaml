apiVersion: argocd-conformance/v1
kind: Scenario
name: respect-ignored-fields
summary: With RespectIgnoreDifferences=true, an ignored field gets Git's value when its object is created, and keeps its live value afterwards.
labels: [sync-options]
features: [respect-ignore-differences]
application:
  spec:
    ignoreDifferences:
      - {kind: ConfigMap, name: settings, jsonPointers: [/data/pointer], jqPathExpressions: [.data.jq], managedFieldsManagers: [tuner]}
    syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: &git {release: one, pointer: git, jq: git, tuned: git, plain: git}}]
  - name: first-sync
    sync: {}
  - name: created-as-in-git
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data, equals: *git}]
  - name: edit
    edit: {ref: ConfigMap/settings, merge: {data: {pointer: edited, jq: edited, plain: edited}}}
  - name: tune
    edit: {ref: ConfigMap/settings, manager: tuner, merge: {data: {tuned: edited}}}
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  # The sync takes the live values from Argo CD's cache, which a proved status shows to be current.
  - name: edits-seen
    eventually: {app: {sync: OutOfSync, health: Healthy}}
  - name: second-sync
    sync: {}
  - name: ignored-fields-kept
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data, equals: {release: two, pointer: edited, jq: edited, tuned: edited, plain: git}}]
variants:
  - name: applied
    summary: The object is applied client-side.
  - name: replaced
    summary: It keeps them when it is replaced too.
    application: {spec: {syncPolicy: {syncOptions: [RespectIgnoreDifferences=true, Replace=true]}}}
  - name: server-side
    summary: So it does under server-side apply.
    application: {spec: {syncPolicy: {syncOptions: [RespectIgnoreDifferences=true, ServerSideApply=true]}}}
