apiVersion: argocd-conformance/v1
kind: Scenario
name: options-of-one-sync
summary: A manual sync may bring its own sync options, which count for that sync only.
labels: [sync-options]
features: [manual-sync-options]
application:
  spec:
    ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data/owner]}]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {release: one, owner: git}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: old}}
  - name: first-sync
    sync: {options: [CreateNamespace=true, ServerSideApply=true]}
  - name: installed
    eventually:
      app: &done {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: '[.metadata.managedFields[] | select(.manager == "argocd-controller").operation]', equals: [Apply]}]
  - name: edit
    edit: {ref: ConfigMap/settings, merge: {data: {owner: edited, foreign: edited}}}
  - name: edit-seen
    eventually: {app: {sync: Synced}}
  - name: second-sync
    sync: {options: [ApplyOutOfSyncOnly=true]}
  - name: outcome
    eventually:
      app: *done
      resources: [{ref: ConfigMap/settings, path: .data.owner, equals: edited}]
variants:
  - name: each-in-turn
    summary: Each of four syncs follows the options that it was given.
    application: {spec: {destination: {namespace: conformance-one-sync}}}
    insert:
      outcome:
        - name: change
          commit:
            patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
            remove: ConfigMap/old
        - name: pruning-sync
          sync: {prune: true, options: [RespectIgnoreDifferences=true, PruneLast=true, PrunePropagationPolicy=orphan]}
        - name: respected-and-orphaned-last
          eventually:
            app: *done
            order:
              - {ref: ConfigMap/settings, path: .data, equals: {release: two, owner: edited, foreign: edited}}
              - {ref: ConfigMap/old, path: .metadata.finalizers, equals: [orphan]}
        - name: replacing-sync
          sync: {options: [Replace=true]}
        - name: replaced
          eventually:
            app: *done
            resources: [{ref: ConfigMap/settings, path: .data, equals: {release: two, owner: git}}]
  - name: not-remembered
    summary: The next sync without options is an ordinary one.
    control: true
    steps:
      - name: first-sync
        sync: {options: [Replace=true, ApplyOutOfSyncOnly=true]}
      - name: installed
        eventually:
          app: *done
          resources: [{ref: ConfigMap/settings}]
      - name: second-sync
        sync: {}
      - name: outcome
        eventually:
          app: *done
          resources: [{ref: ConfigMap/settings, path: .data, equals: {release: one, owner: git, foreign: edited}}]
