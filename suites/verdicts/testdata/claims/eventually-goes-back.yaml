apiVersion: argocd-conformance/v1
kind: Scenario
name: eventually-goes-back
summary: A value that changed has its old value again.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: bye}}]}
  - name: s3
    eventually: {resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: bye}]}
  - name: s4
    eventually: {within: 4s, resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: hello}]}
