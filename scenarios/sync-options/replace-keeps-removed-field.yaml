apiVersion: argocd-conformance/v1
kind: Scenario
name: replace-keeps-removed-field
summary: With Replace=true, a commit that only removes a field is deployed.
labels: [explored, sync-options]
features: [replace-app]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}, syncOptions: [Replace=true]}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: flags}, data: {current: enabled, retired: enabled}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove-key
    commit:
      patch: {ref: ConfigMap/flags, merge: {data: {retired: null}}}
  - name: removed
    eventually:
      resources: [{ref: ConfigMap/flags, path: .data, equals: {current: enabled}}]
variants:
  - name: automated
    summary: The app syncs by itself.
    known:
      - cause: defect
        failsAt: removed
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: ConfigMap/flags, path: .data.retired, equals: enabled}]
        symptom: Replace records no last applied configuration, so the diff cannot see a removal. The app says Synced and the field stays.
        advice: Sync by hand after such a commit, or use ServerSideApply=true in place of Replace=true.
        findings: [replace-removed-field-stays]
  - name: by-hand
    summary: Somebody syncs it after the commit.
    insert:
      remove-key: [{name: manual-sync, sync: {}}]
