apiVersion: argocd-conformance/v1
kind: Scenario
name: clean-checkout
summary: What one app's overrides do to a folder is undone before another app's rendering of it.
labels: [sources]
features: [clean-checkout]
application:
  spec: {source: {kustomize: {namePrefix: first-}}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      files: {kustomization.yaml: "configMapGenerator: [{name: settings, options: {disableNameSuffixHash: true}}]"}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/first-settings}]}
  - name: second-app
    app: clean-checkout
    createApp: {spec: {source: {kustomize: {nameSuffix: -second}}, syncPolicy: {automated: {}}}}
  - name: rendered
    app: clean-checkout
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings-second}]}
variants:
  - name: other-app
  - name: same-app
    summary: The first app keeps its overrides when it is rendered again.
    control: true
    insert:
      rendered:
        - {name: render-again, refresh: {hard: true}}
        - {name: unchanged, consistently: {app: {sync: Synced}}}
