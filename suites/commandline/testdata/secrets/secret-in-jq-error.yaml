apiVersion: argocd-conformance/v1
kind: Scenario
name: secret-in-jq-error
summary: A jq expression fails on a Secret.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: CANARYrun13}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    edit: {ref: Secret/db, jq: '.data.password.x = 1'}
  - name: s3
    eventually: {within: 2s, app: {health: Degraded}}
