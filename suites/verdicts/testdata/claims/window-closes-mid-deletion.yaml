apiVersion: argocd-conformance/v1
kind: Scenario
name: window-closes-mid-deletion
summary: An object outlives the cascading deletion of its app.
application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}, spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    deleteApp: {}
  - name: s3
    consistently: {resources: [{ref: ConfigMap/settings}]}
