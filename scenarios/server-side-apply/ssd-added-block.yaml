apiVersion: argocd-conformance/v1
kind: Scenario
name: ssd-added-block
summary: Under server-side diff, a commit that gives a ConfigMap its first key is deployed.
labels: [explored, server-side-apply]
features: [server-side-diff-app]
application:
  metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: flags}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: add-key
    commit:
      patch: {ref: ConfigMap/flags, merge: {data: {search: enabled}}}
  - name: added
    eventually:
      resources: [{ref: ConfigMap/flags, path: .data.search, equals: enabled}]
known:
  - cause: defect
    argocd: "<2.14.0"
    failsAt: added
    matching:
      app: {sync: Synced, newOperations: 0}
      resources: [{ref: ConfigMap/flags, path: .data, absent: true}]
    symptom: The diff does not see a block that is new as a whole, so the app says Synced and the commit is not applied.
    advice: Upgrade to the latest patch of 2.14, or later.
    findings: [ssd-change-not-applied, ssa-ssd-change-not-applied]
