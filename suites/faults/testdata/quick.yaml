apiVersion: argocd-conformance/v1
kind: Scenario
name: quick
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
