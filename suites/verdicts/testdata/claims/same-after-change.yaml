apiVersion: argocd-conformance/v1
kind: Scenario
name: same-after-change
summary: A value that changed is the same as before.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: bye}}]}
  - name: s3
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s4
    eventually: {within: 4s, resources: [{ref: ConfigMap/settings, path: .data.greeting, sameAs: s1}]}
