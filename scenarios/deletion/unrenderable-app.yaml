apiVersion: argocd-conformance/v1
kind: Scenario
name: unrenderable-app
summary: A cascading deletion needs no manifests, so it works although the app's source is broken.
labels: [deletion]
features: [cascading-deletion]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
steps:
  - name: install
    commit: {fixture: chart}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings}]
  - name: break-chart
    commit:
      files: {templates/broken.yaml: '{{ fail "broken on purpose" }}'}
  - name: broken
    eventually: {app: {condition: ComparisonError}}
  - name: delete-app
    deleteApp: {}
  - name: gone
    eventually:
      resources: [{ref: Application, absent: true}, {ref: ConfigMap/settings, absent: true}]
