apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-random-data
summary: A chart with a random value differs each time it is rendered, unless that value is set.
labels: [helm]
features: [helm-random-data]
steps:
  - name: install
    commit:
      files:
        Chart.yaml: |
          apiVersion: v2
          name: tiny
          version: 0.1.0
        templates/token.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: token}
          data: {token: {{ .Values.token | default (randAlphaNum 20) | quote }}}
  - name: deploy
    sync: {}
  - name: deployed
    eventually: {app: {operation: Succeeded}}
  - name: render-again
    refresh: {hard: true}
  - name: compared
    eventually: {app: {sync: OutOfSync}}
variants:
  - name: random
    summary: The next rendering makes the app OutOfSync.
  - name: value-set
    summary: With the value set, the app stays Synced.
    control: true
    application: {spec: {source: {helm: {parameters: [{name: token, value: pinned-k3y}]}}}}
    steps:
      - name: compared
        eventually: {app: {sync: Synced}}
