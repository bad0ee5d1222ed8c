apiVersion: argocd-conformance/v1
kind: Scenario
name: shared-resource-warning
summary: An app warns of an object in its Git that another app has deployed, until that is no longer so.
labels: [tracking]
features: [shared-resource-warning]
application:
  spec: {source: {path: first}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {fixture: settings, into: first}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: second-source
    commit: {fixture: settings, into: second, manifests: [&own {apiVersion: v1, kind: ConfigMap, metadata: {name: own}}]}
  - name: second-app
    app: neighbour
    createApp: {spec: {source: {path: second}}}
  - name: warned
    app: neighbour
    eventually: {app: {sync: OutOfSync, condition: SharedResourceWarning, message: ConfigMap/settings is part of}}
  - name: give-up
    commit: {remove: ConfigMap/settings, into: second}
  - name: no-warning
    app: neighbour
    eventually:
      app: {sync: OutOfSync}
      resources: [&none {ref: Application, path: '[.status.conditions[]?] | length', equals: 0}]
variants:
  - name: shared
    summary: Both apps hold the same ConfigMap.
  - name: separate
    summary: Two apps in one namespace with objects of their own get no warning.
    control: true
    omit: [warned, give-up]
    steps:
      - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [*none]}}
      - {name: second-source, commit: {into: second, manifests: [*own]}}
