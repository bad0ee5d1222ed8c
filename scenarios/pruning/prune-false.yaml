apiVersion: argocd-conformance/v1
kind: Scenario
name: prune-false
summary: Prune=false keeps an object that has left Git, and the app stays OutOfSync.
labels: [pruning]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: precious}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: disposable}}
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove
    commit: {remove: [ConfigMap/precious, ConfigMap/disposable]}
  - name: pruning-sync
    sync: {prune: true}
  - name: outcome
    eventually:
      app: {sync: OutOfSync, operation: Succeeded}
      resources:
        - {ref: ConfigMap/precious}
        - {ref: ConfigMap/disposable, absent: true}
        - ref: Application
          path: '.status.operationState.syncResult.resources[] | select(.name == "precious") | [.status, .message]'
          equals: [PruneSkipped, ignored (no prune)]
variants:
  - name: resource
    summary: On an object, it keeps only that one, and the sync's result says why.
    features: [prune-false-resource]
    patches:
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Prune=false}}}}]
  - name: app
    summary: On the app, it keeps every object that has no Prune option of its own.
    features: [prune-false-app]
    application:
      metadata: {annotations: {argocd-conformance/unlisted: Prune=true}}
      spec: {syncPolicy: {syncOptions: [Prune=false]}}
    patches:
      install:
        - &prunable {ref: ConfigMap/disposable, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Prune=true}}}}
        - {ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: PruneLast=true}}}}
  - name: one-sync
    summary: A manual sync may bring the option too.
    features: [prune-false-app]
    application:
      metadata: {annotations: {argocd-conformance/unlisted: Prune=true}}
    patches: {install: [*prunable]}
    steps:
      - name: pruning-sync
        sync: {prune: true, options: [Prune=false]}
  - name: outranks-app
    summary: An object's Prune=false outranks the app's Prune=confirm, so the sync asks for nothing.
    features: [prune-confirm-app]
    application:
      metadata: {annotations: {argocd-conformance/unlisted: Prune=true}}
      spec: {syncPolicy: {syncOptions: [Prune=confirm]}}
    patches:
      install:
        - {ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: "Delete=false, Prune=false"}}}}
        - {ref: ConfigMap/disposable, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Prune=true}}}}
  - name: default
    summary: By default a pruning sync deletes them without asking, and Delete=false does not stop it.
    control: true
    features: [prune-false-resource, prune-false-app, prune-confirm-resource, prune-confirm-app]
    patches:
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Delete=false}}}}]
    steps:
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/precious, absent: true}, {ref: ConfigMap/disposable, absent: true}]
