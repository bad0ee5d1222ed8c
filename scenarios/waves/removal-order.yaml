apiVersion: argocd-conformance/v1
kind: Scenario
name: removal-order
summary: Objects are pruned or deleted from the highest wave down, and a wave waits until the one above it has gone.
labels: [waves]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: low, annotations: {argocd.argoproj.io/sync-wave: "-1"}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: middle}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: high, finalizers: [example.com/hold], annotations: {argocd.argoproj.io/sync-wave: "1"}}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove
    commit: {remove: [ConfigMap/low, ConfigMap/middle, ConfigMap/high]}
  - name: begun
    eventually:
      resources: [{ref: ConfigMap/high, path: .metadata.deletionTimestamp != null, equals: true}]
  - name: held
    consistently:
      app: {operation: Running}
      resources: &untouched
        - {ref: ConfigMap/middle, path: .metadata.deletionTimestamp == null, equals: true}
        - {ref: ConfigMap/low, path: .metadata.deletionTimestamp == null, equals: true}
  - name: release
    edit: {ref: ConfigMap/high, merge: {metadata: {finalizers: null}}}
  - name: gone
    eventually:
      order: [{ref: ConfigMap/middle, absent: true}, {ref: ConfigMap/low, absent: true}]
variants:
  - name: pruning
    summary: The objects leave Git.
    features: [wave-prune-order]
    # Argo CD waits only if its cache shows the deletion by the end of this pause, which on a busy machine takes more than a second.
    timers: {waveDelay: 10s}
  - name: deletion
    summary: The app is deleted.
    features: [wave-deletion-order]
    steps:
      - &delete-app
        name: remove
        deleteApp: {}
      - name: held
        consistently: {resources: *untouched}
  - name: pruning-one-wave
    summary: Within one wave, an object that is slow to be pruned holds up no other.
    features: [wave-prune-order]
    control: true
    patches: &one-wave
      install:
        - {ref: ConfigMap/low, merge: {metadata: {annotations: null}}}
        - {ref: ConfigMap/high, merge: {metadata: {annotations: null}}}
    omit: [gone]
    steps:
      - &not-held
        name: held
        eventually:
          resources: [{ref: ConfigMap/middle, absent: true}, {ref: ConfigMap/low, absent: true}]
  - name: deletion-one-wave
    summary: Nor does one that is slow to be deleted with its app.
    features: [wave-deletion-order]
    control: true
    patches: *one-wave
    omit: [gone]
    steps: [*delete-app, *not-held]
