apiVersion: argocd-conformance/v1
kind: Scenario
name: kustomize-remote-base
summary: A kustomization's base is fetched from another repository.
labels: [kustomize]
features: [kustomize-remote-bases]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit:
      repo: bases
      files:
        shared/kustomization.yaml: "configMapGenerator: [{name: shared, options: {disableNameSuffixHash: true}}]"
  - name: install
    commit:
      files:
        kustomization.yaml: |
          resources: ["scenario://bases//shared?ref=main"]
          namePrefix: our-
  - name: rendered
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: {ref: ConfigMap/our-shared}
