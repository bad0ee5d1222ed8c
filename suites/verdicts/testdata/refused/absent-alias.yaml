apiVersion: argocd-conformance/v1
kind: Scenario
name: absent-alias
summary: A further app is absent while it exists.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    app: two
    createApp: {}
  - name: s3
    eventually: {resources: [{ref: Application/two, absent: true}]}
