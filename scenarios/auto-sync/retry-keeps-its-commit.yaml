apiVersion: argocd-conformance/v1
kind: Scenario
name: retry-keeps-its-commit
summary: Without retry.refresh, retries stay with the commit that failed, although a newer one has arrived.
labels: [auto-sync]
features: [retry-refresh]
application:
  spec: {syncPolicy: {automated: {}, retry: {limit: -1, backoff: {duration: 1s, factor: 1}}}}
steps:
  - name: break
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: broken, labels: {release: not a label}}}]
  - name: failing
    eventually: {app: {message: Invalid value}}
  - name: mend
    commit:
      patch: {ref: ConfigMap/broken, merge: {metadata: {labels: {release: two}}}}
  - name: still-failing
    consistently:
      app: {operation: Running}
      resources: [{ref: ConfigMap/broken, absent: true}]
  - name: retried-meanwhile
    eventually:
      app: {operation: Running}
      resources: [{ref: Application, path: .status.operationState.retryCount, changedSince: still-failing}]
variants:
  - name: default
    control: true
