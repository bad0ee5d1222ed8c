apiVersion: argocd-conformance/v1
kind: Scenario
name: upgrade-stays-quiet
summary: An upgrade of Argo CD starts no sync and replaces no pod, and the next commit is deployed.
labels: [upgrades]
features: [upgrade-in-place]
application:
  spec: {syncPolicy: {automated: {selfHeal: true, prune: true}}}
steps:
  - name: install
    commit: {fixture: api}
  - name: installed
    eventually:
      app: {sync: Synced, health: Healthy, operation: Succeeded}
      resources: [{ref: Pod, count: 1}]
  - name: at-rest
    consistently: {app: {sync: Synced}}
  - name: upgrade
    upgrade: {}
  - name: undisturbed
    consistently:
      since: at-rest
      app: {newOperations: 0, newHistory: 0}
      resources: [{ref: Pod, path: .metadata.uid, sameAs: at-rest}]
  - name: change
    commit:
      patch: {ref: Deployment/api, merge: {metadata: {labels: {release: two}}}}
  - name: deployed
    eventually:
      app: {sync: Synced, health: Healthy, operation: Succeeded}
      resources: [{ref: Deployment/api, path: .metadata.labels.release, equals: two}]
