apiVersion: argocd-conformance/v1
kind: Scenario
name: unknown-field
summary: A manifest with a field that its kind does not have is refused, unless validation is off.
labels: [sync-options]
features: [client-side-apply]
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {release: one}, misspelt: true}]
  - name: manual-sync
    sync: {}
  - name: outcome
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
variants:
  - name: validation-off
    summary: The app has Validate=false.
    application: {spec: {syncPolicy: {syncOptions: [Validate=false]}}}
  - name: default
    summary: Validation is on by default.
    steps:
      - name: outcome
        eventually: {app: {operation: Failed}}
    known:
      - cause: defect
        kubernetes: ">=1.25.0"
        failsAt: outcome
        matching:
          app: {operation: Succeeded}
          resources: [{ref: ConfigMap/settings}]
        symptom: kubectl leaves validation to an API server that can do it, but Argo CD does not ask that server to be strict, so the field is dropped and the sync succeeds.
        advice: Use ServerSideApply=true, which refuses unknown fields, or validate manifests before they are committed.
