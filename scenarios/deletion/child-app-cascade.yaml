apiVersion: argocd-conformance/v1
kind: Scenario
name: child-app-cascade
summary: Deleting a parent app deletes its child app, whose own finalizer decides about the child's objects.
labels: [deletion]
features: [child-app-deletion]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
steps:
  - name: child-source
    commit: {fixture: settings, into: child}
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: cascade-child, namespace: argocd}
          spec: {source: {path: child}, syncPolicy: {automated: {}}}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Application/cascade-child}]
  - name: child-installed
    app: cascade-child
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings}]
  - name: delete-parent
    deleteApp: {}
  - name: outcome
    eventually:
      resources: [{ref: Application, absent: true}, {ref: Application/cascade-child, absent: true}, {ref: ConfigMap/settings, absent: true}]
variants:
  - name: finalizer
    summary: With the resources finalizer on the child, its objects go too.
    patches:
      install: [{ref: Application/cascade-child, merge: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}}]
  - name: no-finalizer
    summary: Without it they stay.
    control: true
    steps:
      - name: outcome
        eventually:
          resources: [{ref: Application, absent: true}, {ref: Application/cascade-child, absent: true}, {ref: ConfigMap/settings}]
