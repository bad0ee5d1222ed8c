apiVersion: argocd-conformance/v1
kind: Scenario
name: replace-spares-namespace
summary: Replace=true,Force=true updates a Namespace in place, because recreating it would delete all that it holds.
labels: [sync-options]
features: [replace-resource]
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: v1
          kind: Namespace
          metadata:
            name: conformance-replaced
            labels: {release: one}
            annotations: {argocd.argoproj.io/sync-options: "Replace=true,Force=true"}
  - name: first-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Namespace/conformance-replaced}]
  - name: change
    commit:
      patch: {ref: Namespace/conformance-replaced, merge: {metadata: {labels: {release: two}}}}
  - name: second-sync
    sync: {}
  - name: updated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: Namespace/conformance-replaced, path: .metadata.labels.release, equals: two}
        - {ref: Namespace/conformance-replaced, path: .metadata.uid, sameAs: installed}
