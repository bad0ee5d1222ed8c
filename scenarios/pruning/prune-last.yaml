apiVersion: argocd-conformance/v1
kind: Scenario
name: prune-last
summary: With PruneLast=true, pruning waits until every wave has been applied and is healthy.
labels: [pruning]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: old}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: other}}
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      fixture: gate
      patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/sync-wave: "2"}}, spec: {suspend: true}}}
      remove: [ConfigMap/old, ConfigMap/other]
  - name: pruning-sync
    sync: {prune: true}
  - name: last-wave-applied
    eventually:
      resources: [{ref: Job/gate}, {ref: ConfigMap/old}, {ref: ConfigMap/other}]
  - name: waits
    consistently:
      comparisons: 1
      app: {operation: Running}
      resources: [{ref: ConfigMap/old}]
  - name: release
    edit: {ref: Job/gate, merge: {spec: {suspend: false}}}
  - name: pruned
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/old, absent: true}, {ref: ConfigMap/other, absent: true}]
variants:
  - name: app
    summary: On the app, it counts for every object.
    features: [prune-last-app]
    application: {spec: {syncPolicy: {syncOptions: [PruneLast=true]}}}
  - name: resource
    summary: On an object, it counts only for that one.
    features: [prune-last-resource]
    patches:
      install: [{ref: ConfigMap/old, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: PruneLast=true}}}}]
    steps:
      - name: last-wave-applied
        eventually:
          resources: [{ref: Job/gate}, {ref: ConfigMap/old}, {ref: ConfigMap/other, absent: true}]
  - name: before-postsync
    summary: The pruning is the last wave of the phase Sync, so a PostSync hook follows it.
    features: [prune-last-app]
    application: {spec: {syncPolicy: {syncOptions: [PruneLast=true]}}}
    insert:
      change:
        - {name: add-hook, commit: {manifests: [{apiVersion: v1, kind: Secret, metadata: {name: after, annotations: {argocd.argoproj.io/hook: PostSync}}}]}}
    steps:
      - name: pruned
        eventually: {app: {operation: Succeeded}, order: [{ref: ConfigMap/old, absent: true}, {ref: Secret/after}]}
  - name: wave-fails
    summary: Nothing is pruned if a wave fails.
    features: [prune-last-app]
    application: {spec: {syncPolicy: {syncOptions: [PruneLast=true]}}}
    patches:
      change: [{ref: Job/gate, merge: {spec: {suspend: null, parallelism: 0}}}]
    omit: [waits]
    steps:
      - name: release
        edit: {ref: Job/gate, merge: {spec: {activeDeadlineSeconds: 1}}}
      - name: pruned
        eventually:
          app: {operation: Failed}
          resources: [{ref: ConfigMap/old, path: .metadata.deletionTimestamp, absent: true}]
  - name: default
    summary: By default an object is pruned in its own wave.
    control: true
    features: [prune-last-app, prune-last-resource]
    omit: [waits, release, pruned]
    steps:
      - name: last-wave-applied
        eventually:
          app: {operation: Succeeded}
          resources: [{ref: Job/gate}, {ref: ConfigMap/old, absent: true}, {ref: ConfigMap/other, absent: true}]
