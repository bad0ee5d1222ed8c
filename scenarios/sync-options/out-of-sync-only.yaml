apiVersion: argocd-conformance/v1
kind: Scenario
name: out-of-sync-only
summary: ApplyOutOfSyncOnly=true skips the objects that are in sync, and still creates, updates, prunes and runs hooks.
labels: [sync-options]
application:
  spec:
    ignoreDifferences: [{kind: ConfigMap, name: untouched, jsonPointers: [/data/owner]}]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: untouched}, data: {owner: git}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: old}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {argocd.argoproj.io/hook: Sync}}}
  - name: first-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/untouched}, {ref: ConfigMap/old}, {ref: ConfigMap/hook}]
  # An ignored field that differs from Git shows whether the object is applied.
  - name: edit
    edit: {ref: ConfigMap/untouched, merge: {data: {owner: edited}}}
  - name: change
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: new}}]
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
      remove: ConfigMap/old
  - name: second-sync
    sync: {prune: true}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded, newHistory: 1}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: ConfigMap/new}
        - {ref: ConfigMap/old, absent: true}
        - {ref: ConfigMap/hook, path: .metadata.uid, changedSince: installed}
  - name: object-in-sync
    eventually:
      resources:
        - {ref: ConfigMap/untouched, path: .data.owner, equals: edited}
        - {ref: Application, path: 'any(.status.operationState.syncResult.resources[]; .name == "untouched")', equals: false}
variants:
  - name: skipped
    summary: The app has the option.
    features: [apply-out-of-sync-only]
    application: {spec: {syncPolicy: {syncOptions: [ApplyOutOfSyncOnly=true]}}}
  - name: automated
    summary: An automated sync heeds it too.
    features: [apply-out-of-sync-only]
    application: {spec: {syncPolicy: {automated: {prune: true}, syncOptions: [ApplyOutOfSyncOnly=true]}}}
    omit: [first-sync, second-sync]
  - name: default
    summary: By default a sync applies every object as Git has it, ignored fields included.
    control: true
    features: [apply-out-of-sync-only, respect-ignore-differences]
    steps: &applied
      - name: object-in-sync
        eventually:
          resources: [{ref: ConfigMap/untouched, path: .data.owner, equals: git}]
  - name: automated-default
    summary: So does an automated sync of a new commit, even with self-heal on.
    control: true
    features: [apply-out-of-sync-only, respect-ignore-differences]
    application: {spec: {syncPolicy: {automated: {prune: true, selfHeal: true}}}}
    omit: [first-sync, second-sync]
    steps: *applied
