apiVersion: argocd-conformance/v1
kind: Scenario
name: repo-server-restart
summary: An automated sync that is between two waves when the repo-server restarts is finished, and prunes only what left Git.
labels: [recovery]
features: [sync-survives-restart]
application:
  spec: {syncPolicy: {automated: {prune: true}, retry: {limit: -1, backoff: {duration: 1s, factor: 1}}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: retired, finalizers: [example.com/hold]}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  # Unlike a hook's run, the wait for a deletion is the same if the restart costs the sync a retry.
  - name: change
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: late, annotations: {argocd.argoproj.io/sync-wave: "1"}}}]
      remove: ConfigMap/retired
  - name: waiting
    eventually:
      app: {operation: Running}
      resources: [{ref: ConfigMap/retired, path: .metadata.deletionTimestamp != null, equals: true}]
  - name: restart
    restart: repo-server
  - name: release
    edit: {ref: ConfigMap/retired, merge: {metadata: {finalizers: null}}}
  - name: finished
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/late}
        - {ref: ConfigMap/retired, absent: true}
        - {ref: ConfigMap/settings, path: .metadata.uid, sameAs: installed}
