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
  - name: at-once
    summary: Apps that override one kustomization at the same moment take turns, so each gets only its own overrides.
    steps:
      - name: second-app
        apply:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: ApplicationSet
              metadata: {name: taking-turns}
              spec:
                generators: [{list: {elements: [{turn: a}, {turn: b}, {turn: c}, {turn: d}]}}]
                template:
                  metadata: {name: "taking-turns-{{turn}}"}
                  spec:
                    source: {kustomize: {namePrefix: "{{turn}}-", commonLabels: {turn: "{{turn}}"}}}
                    syncPolicy: {automated: {}}
      - name: rendered
        eventually:
          resources:
            - {ref: ConfigMap, selector: turn, count: 4}
            - {ref: ConfigMap, selector: turn, path: '.metadata | .name == .labels.turn + "-settings"', equals: true}
  - name: same-app
    summary: The first app keeps its overrides when it is rendered again.
    control: true
    insert:
      rendered:
        - {name: render-again, refresh: {hard: true}}
        - {name: unchanged, consistently: {app: {sync: Synced}}}
