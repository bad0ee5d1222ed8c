apiVersion: argocd-conformance/v1
kind: Scenario
name: auto-sync-of-generated-app
summary: Automated sync cannot be switched off on an app that an ApplicationSet manages, because the set puts it back.
labels: [auto-sync]
features: [auto-sync]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: source
    commit: {fixture: settings, into: app}
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: always-automated}
          spec:
            generators: [{list: {elements: [{id: red}]}}]
            template:
              metadata: {name: 'always-automated-{{id}}'}
              spec: {source: {path: app}, syncPolicy: {automated: {prune: true}}}
  - name: installed
    eventually:
      resources: [{ref: ConfigMap/settings}]
  - name: switch-off
    edit: {ref: Application/always-automated-red, merge: {spec: {syncPolicy: {automated: null}}}}
  - name: on-again
    eventually:
      resources: [{ref: Application/always-automated-red, path: .spec.syncPolicy.automated.prune, equals: true}]
