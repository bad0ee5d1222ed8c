apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-keep
summary: Helm's resource policy keep saves an object from the deletion of its app.
labels: [hooks]
features: [helm-resource-policy-keep]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: precious}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: delete-app
    deleteApp: {}
  - name: outcome
    eventually:
      resources: [{ref: Application, absent: true}, {ref: ConfigMap/settings, absent: true}, {ref: ConfigMap/precious, absent: true}]
variants:
  - name: kept
    summary: The annotated object stays, and the other goes.
    patches: &keep
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: {helm.sh/resource-policy: keep}}}}]
    steps:
      - name: outcome
        eventually:
          resources:
            - {ref: Application, absent: true}
            - {ref: ConfigMap/settings, absent: true}
            - {ref: ConfigMap/precious, path: .metadata.deletionTimestamp == null, equals: true}
  - name: still-pruned
    summary: Like Delete=false, it does not save an object that leaves Git from pruning.
    application: {spec: {syncPolicy: {automated: {prune: true}}}}
    patches: *keep
    omit: [delete-app]
    insert:
      installed: [{name: remove, commit: {remove: ConfigMap/precious}}]
    steps:
      - name: outcome
        eventually: {app: {sync: Synced}, resources: [{ref: ConfigMap/precious, absent: true}]}
  - name: not-annotated
    summary: Without the annotation, both go.
    control: true
