apiVersion: argocd-conformance/v1
kind: Scenario
name: own-name-replaced
summary: The Application has the name that it was given.
application:
  metadata: {name: storefront}
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]}
  - name: named
    eventually:
      resources: [{ref: Application, path: .metadata.name, equals: storefront}]
