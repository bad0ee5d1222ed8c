apiVersion: argocd-conformance/v1
kind: Scenario
name: false-claim
summary: A deliberately false claim about a field of a quiet app.
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit: {fixture: api}
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: never
    eventually:
      resources: [{ref: Deployment/api, path: .status.readyReplicas, equals: 5}]
