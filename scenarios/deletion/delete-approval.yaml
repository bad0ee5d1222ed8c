apiVersion: argocd-conformance/v1
kind: Scenario
name: delete-approval
summary: With Delete=confirm, a cascading deletion waits until the app has an approval that is dated after the deletion began.
labels: [deletion]
application:
  metadata:
    finalizers: [resources-finalizer.argocd.argoproj.io]
    annotations: {argocd.argoproj.io/deletion-approved: "2001-01-01T00:00:00Z"}
steps:
  - name: install
    commit: {fixture: settings}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: delete-app
    deleteApp: {}
  - name: waits
    consistently:
      since: installed
      comparisons: 1
      resources: [{ref: Application}, {ref: ConfigMap/settings}]
  - name: approve
    editApp: {merge: {metadata: {annotations: {argocd.argoproj.io/deletion-approved: "2999-01-01T00:00:00Z"}}}}
  - name: deleted
    eventually:
      resources: [{ref: Application, absent: true}, {ref: ConfigMap/settings, absent: true}]
variants:
  - name: resource
    summary: The object has the option.
    features: [delete-confirm-resource]
    patches: &confirm
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Delete=confirm}}}}]
  - name: app
    summary: The app has the option.
    features: [delete-confirm-app]
    application: {spec: {syncPolicy: {syncOptions: [Delete=confirm]}}}
  - name: outranks-app
    summary: The object's Delete=confirm outranks the app's Delete=false.
    features: [delete-false-app]
    application: {spec: {syncPolicy: {syncOptions: [Delete=false]}}}
    patches: *confirm
  - name: among-others
    summary: One object with the option is enough among others, also for a deletion in the background.
    features: [delete-confirm-resource]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io/background]}}
    patches: *confirm
    insert:
      install:
        - name: add-others
          commit:
            manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: first}}, {apiVersion: v1, kind: Secret, metadata: {name: last}}]
  - name: app-and-other-option
    summary: The app's option counts for an object whose own options are about something else.
    features: [delete-confirm-app]
    application: {spec: {syncPolicy: {syncOptions: [Validate=false, Delete=confirm]}}}
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Prune=false}}}}]
  - name: namespace-that-left-git
    summary: The option counts on a Namespace that is only live, and the approval's date may have a time zone.
    features: [delete-confirm-resource]
    insert:
      install:
        - name: add-namespace
          commit:
            manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: conformance-approved, annotations: {argocd.argoproj.io/sync-options: Delete=confirm}}}]
      installed:
        - {name: remove, commit: {remove: Namespace/conformance-approved}}
        - {name: left-git, eventually: {app: {sync: OutOfSync}}}
    steps:
      - name: waits
        consistently: {comparisons: 1, resources: [{ref: Application}, &phase {ref: Namespace/conformance-approved, path: .status.phase, equals: Active}]}
      - name: approve
        editApp: {merge: {metadata: {annotations: {argocd.argoproj.io/deletion-approved: "2999-01-01T00:00:00+02:00"}}}}
      - name: deleted
        eventually: {resources: [{<<: *phase, equals: Terminating}]}
