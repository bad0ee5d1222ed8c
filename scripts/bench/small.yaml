apiVersion: argocd-conformance/v1
kind: Scenario
name: small
summary: A ConfigMap is synced.
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
