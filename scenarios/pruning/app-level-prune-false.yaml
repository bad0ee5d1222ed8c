apiVersion: argocd-conformance/v1
kind: Scenario
name: app-level-prune-false
summary: Prune=false among the app's sync options keeps an object that is removed from Git.
links: [https://github.com/argoproj/argo-cd/pull/23370]
labels: [public-bug, pruning]
features: [prune-false-app]
application:
  spec: {syncPolicy: {automated: {prune: true}, syncOptions: [Prune=false]}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: precious}}]
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: remove
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
      remove: ConfigMap/precious
  - name: deployed
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]
  - name: kept
    consistently:
      since: installed
      resources: [{ref: ConfigMap/precious}]
known:
  - cause: change
    argocd: "<3.4.0"
    failsAt: kept
    matching:
      resources: [{ref: ConfigMap/precious, absent: true}]
    symptom: This release reads Prune=false only from objects, and prunes in spite of the app's option.
    advice: Upgrade to 3.4.0 or later, or put the option on each object.
