apiVersion: argocd-conformance/v1
kind: Scenario
name: window-opens-early
summary: Without auto-sync a commit leaves the app OutOfSync.
steps:
  - name: install
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]}
  - name: left-alone
    consistently: {app: {sync: OutOfSync}}
