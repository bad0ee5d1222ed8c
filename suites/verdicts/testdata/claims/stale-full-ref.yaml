apiVersion: argocd-conformance/v1
kind: Scenario
name: stale-full-ref
summary: A manual app is Synced after a new commit.
application: {spec: {source: {targetRevision: refs/heads/main}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    sync: {}
  - name: s2
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s3
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: bye}}]}
  - name: s4
    eventually: {within: 4s, app: {sync: Synced, operation: Succeeded}}
