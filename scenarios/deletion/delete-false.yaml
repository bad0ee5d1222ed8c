apiVersion: argocd-conformance/v1
kind: Scenario
name: delete-false
summary: An object under Delete=false outlives the cascading deletion of its app.
labels: [deletion]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: precious}}]
  - name: manual-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: delete-app
    deleteApp: {}
  - name: outcome
    eventually:
      resources:
        - {ref: Application, absent: true}
        - {ref: ConfigMap/settings, absent: true}
        - {ref: ConfigMap/precious, path: .metadata.deletionTimestamp, absent: true}
variants:
  - name: resource
    summary: The object has Delete=false.
    features: [delete-false-resource]
    patches:
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Delete=false}}}}]
  - name: app
    summary: Delete=false on the app keeps every object that has no Delete option of its own.
    features: [delete-false-app]
    application:
      metadata: &unlisted {annotations: {argocd-conformance/unlisted: Delete=true}}
      spec: {syncPolicy: {syncOptions: [Delete=false]}}
    patches:
      install: [&delete {ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Delete=true}}}}]
    insert:
      install:
        - name: other-option
          commit:
            manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: annotated, annotations: {argocd.argoproj.io/sync-options: Prune=confirm}}}]
      outcome:
        - {name: kept-too, eventually: {resources: [{ref: ConfigMap/annotated, path: .metadata.deletionTimestamp, absent: true}]}}
  - name: in-the-background
    summary: A deletion in the background spares it too, and so it does a claim.
    features: [delete-false-resource]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io/background]}}
    patches:
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: &keep {argocd.argoproj.io/sync-options: Delete=false}}}}]
    insert:
      install:
        - name: add-claim
          commit:
            manifests:
              - apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data, annotations: *keep}
                spec: {storageClassName: no-such-class, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
      outcome:
        - {name: claim-kept, eventually: {resources: [{ref: PersistentVolumeClaim/data, path: .metadata.deletionTimestamp, absent: true}]}}
  - name: outranks-app
    summary: The objects' own Delete options outrank the app's Delete=confirm, so nothing waits for approval.
    features: [delete-confirm-app]
    application:
      metadata: *unlisted
      spec: {syncPolicy: {syncOptions: [Delete=confirm]}}
    patches:
      install:
        - {ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: "Prune=false, Delete=false"}}}}
        - *delete
  - name: default
    summary: By default every object is deleted without asking, and Prune=false does not stop that.
    control: true
    features: [delete-false-resource, delete-false-app, delete-confirm-resource, delete-confirm-app, deletion-spares-crds, deletion-scope]
    patches:
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Prune=false}}}}]
    steps:
      - name: outcome
        eventually:
          resources: [{ref: Application, absent: true}, {ref: ConfigMap/settings, absent: true}, {ref: ConfigMap/precious, absent: true}]
