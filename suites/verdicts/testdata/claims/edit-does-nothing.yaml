apiVersion: argocd-conformance/v1
kind: Scenario
name: edit-does-nothing
summary: Drift is healed with self-heal off.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    edit: {ref: ConfigMap/settings, merge: {date: {greeting: edited}}}
  - name: s3
    eventually: {app: {sync: Synced}, resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: hello}]}
