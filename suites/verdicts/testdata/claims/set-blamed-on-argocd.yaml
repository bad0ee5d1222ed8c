apiVersion: argocd-conformance/v1
kind: Scenario
name: set-blamed-on-argocd
summary: An ApplicationSet generates its Application.
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: shops, namespace: argocd}
          spec:
            generators: [{list: {elements: [{shop: north}]}}]
            template:
              metadata: {name: "shop-{{shop}}"}
              spec: {project: default, source: {repoURL: "http://127.0.0.1:1/none.git", path: .}, destination: {name: in-cluster, namespace: default}}
  - name: generated
    eventually:
      resources: [{ref: Application.argoproj.io/shop-north, namespace: argocd}]
