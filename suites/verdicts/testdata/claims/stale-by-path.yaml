apiVersion: argocd-conformance/v1
kind: Scenario
name: stale-by-path
summary: An app without self-heal is Synced after a live edit.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    edit: {ref: ConfigMap/settings, merge: {data: {greeting: edited}}}
  - name: s3
    eventually: {within: 4s, resources: [{ref: Application, path: .status.sync.status, equals: Synced}]}
