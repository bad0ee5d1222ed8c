apiVersion: argocd-conformance/v1
kind: Scenario
name: retry-ignores-fix
summary: A commit that mends a failing sync is deployed, although that sync is still being retried.
links: [https://github.com/argoproj/argo-cd/issues/11494]
labels: [public-bug, auto-sync]
features: [retry-limit]
application:
  spec:
    syncPolicy:
      automated: {prune: true}
      retry: {limit: -1, backoff: {duration: 1s, factor: 1}}
steps:
  - name: break
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, labels: {release: not a label}}}]
  - name: failing
    eventually:
      app: {message: Invalid value}
  - name: fix
    commit:
      patch: {ref: ConfigMap/settings, merge: {metadata: {labels: {release: two}}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .metadata.labels.release, equals: two}]
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
variants:
  - name: unlimited
    summary: The app retries without limit.
    known:
      - cause: pitfall
        failsAt: deployed
        matching: &stuck
          app: {sync: OutOfSync, operation: Running}
          resources:
            - {ref: Application, path: .operation.sync.revision, sameAs: failing}
            - {ref: Application, path: .status.operationState.retryCount, changedSince: fix}
        symptom: Every retry applies the broken commit, and the one that mends it waits for ever.
        advice: Set syncPolicy.retry.refresh (3.2.0 and later), limit the retries, or terminate the operation.
  - name: refresh
    summary: The app also has retry.refresh.
    features: [retry-refresh]
    application: {spec: {syncPolicy: {retry: {refresh: true}}}}
    known:
      - cause: defect
        argocd: "<3.2.0"
        failsAt: deployed
        matching: *stuck
        symptom: No setting makes a retry take up a newer commit, so the one that mends the sync waits for ever.
        advice: Upgrade to 3.2.0, limit the retries, or terminate the operation.
        link: https://github.com/argoproj/argo-cd/pull/23038
  - name: refresh-with-sources
    summary: With retry.refresh, an app with a list of sources takes up the newer commit too.
    features: [retry-refresh]
    application: {spec: {sources: [{path: .}], syncPolicy: {retry: {refresh: true}}}}
  - name: limited
    summary: The app retries once.
    application: {spec: {syncPolicy: {retry: {limit: 1}}}}
