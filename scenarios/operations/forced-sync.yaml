apiVersion: argocd-conformance/v1
kind: Scenario
name: forced-sync
summary: Only a forced sync replaces an object that refuses a patch.
labels: [operations]
features: [manual-sync-force]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: patchable}}]
      patch: {ref: ConfigMap/settings, merge: {immutable: true}}
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/patchable}]}
  - name: change
    commit:
      patch:
        - {ref: ConfigMap/settings, merge: {data: {release: two}}}
        - {ref: ConfigMap/patchable, merge: {data: {release: two}}}
  - name: second-sync
    sync: {force: true}
  - name: outcome
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: ConfigMap/patchable, path: .metadata.uid, sameAs: installed}
variants:
  - name: hook-strategy
    summary: The sync is forced under the default strategy.
  - name: apply-strategy
    summary: It is forced under the strategy apply.
    steps:
      - name: second-sync
        sync: {force: true, skipHooks: true}
  - name: not-forced
    summary: An ordinary sync fails, leaves the object as it was, and adds nothing to the history.
    features: [manual-sync-force, sync-history]
    control: true
    steps:
      - name: second-sync
        sync: {}
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Failed, message: immutable, newHistory: 0}
          resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
