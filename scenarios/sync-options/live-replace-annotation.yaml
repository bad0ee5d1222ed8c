apiVersion: argocd-conformance/v1
kind: Scenario
name: live-replace-annotation
summary: Replace=true,Force=true on the live object alone recreates it at the next sync, and is gone afterwards.
links: [https://github.com/argoproj/argo-cd/pull/26110]
labels: [public-bug, sync-options]
features: [live-replace-and-force]
application:
  spec: {syncPolicy: {automated: {prune: true}, retry: {limit: 0}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, immutable: true, data: {release: one}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: annotate-live
    edit: {ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: "Replace=true,Force=true"}}}}
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: recreated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: ConfigMap/settings, path: '.metadata.annotations["argocd.argoproj.io/sync-options"]', absent: true}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
known:
  - cause: change
    argocd: "<3.3.0"
    failsAt: recreated
    matching: {app: {sync: OutOfSync, operation: Failed, message: field is immutable}}
    symptom: Replace and Force are read only from Git, so the sync fails on the immutable field.
    advice: Upgrade to 3.3.0, or commit the annotation for one sync.
