apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-secret-passed-over
summary: Under server-side apply, a key that is removed from a Secret's data in Git leaves the cluster.
labels: [explored, server-side-apply]
features: [server-side-apply-app]
# The syncs are manual. An automated one races with the comparison that starts it, and if it wins, it does not use the cached diff that misleads it.
application:
  spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: Secret, metadata: {name: tokens}, data: {current: b25l, retired: b25l}}]
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove-key
    commit:
      patch: {ref: Secret/tokens, jq: del(.data.retired)}
  - name: second-sync
    sync: {}
  - name: removed
    eventually:
      resources: [{ref: Secret/tokens, path: ".data | keys", equals: [current]}]
variants:
  - name: every-object
    summary: A sync applies every object.
  - name: out-of-sync-only
    summary: The app also has ApplyOutOfSyncOnly=true.
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true, ApplyOutOfSyncOnly=true]}}}
    known:
      - cause: defect
        failsAt: removed
        matching:
          app: {operation: Succeeded}
          resources: [{ref: Secret/tokens, path: ".data | keys", equals: [current, retired]}]
        symptom: Each sync takes the Secret for unchanged and passes over it, so the key stays. Under auto-sync the app flaps between Synced and OutOfSync.
        advice: Leave ApplyOutOfSyncOnly=true off an app that applies Secrets server-side.
        findings: [ssa-out-of-sync-only-sync-has-no-effect-in-secrets, ssa-out-of-sync-only-removed-field-stays-in-secrets]
