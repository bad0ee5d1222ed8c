apiVersion: argocd-conformance/v1
kind: Scenario
name: no-cascade
summary: An app without the resources finalizer goes at once, and its objects stay.
labels: [deletion]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Application, path: ".metadata.finalizers // [] | length", equals: 0}]
  - name: delete-app
    deleteApp: {}
  - name: gone
    eventually:
      resources: [{ref: Application, absent: true}]
  - name: objects-stay
    consistently:
      since: installed
      resources: [{ref: ConfigMap/settings}]
variants:
  - name: default
    summary: Argo CD adds no finalizer by itself, not even to an app that prunes.
    control: true
    features: [cascading-deletion]
  - name: finalizer-removed
    summary: A finalizer that is taken off before the deletion no longer counts.
    control: true
    features: [cascading-deletion]
    insert:
      installed:
        - {name: add, editApp: {merge: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}}}
        - {name: seen, refresh: {}}
        - {name: take-off, editApp: {merge: {metadata: {finalizers: null}}}}
        - {name: seen-again, refresh: {}}
