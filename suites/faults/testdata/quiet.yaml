apiVersion: argocd-conformance/v1
kind: Scenario
name: quiet
summary: Left alone, this passes after a check that is long enough to bring a fault into.
application: {spec: {syncPolicy: {automated: {selfHeal: true}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}, within: 5m}
  - name: announce
    apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: last-check-is-next}}]}
  - name: quiet
    consistently: {comparisons: 40, app: {sync: Synced, newOperations: 0, newHistory: 0}}
