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
    patches:
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: {helm.sh/resource-policy: keep}}}}]
    steps:
      - name: outcome
        eventually:
          resources:
            - {ref: Application, absent: true}
            - {ref: ConfigMap/settings, absent: true}
            - {ref: ConfigMap/precious, path: .metadata.deletionTimestamp == null, equals: true}
  - name: not-annotated
    summary: Without the annotation, both go.
    control: true
