apiVersion: argocd-conformance/v1
kind: Scenario
name: string-data-key-removed
summary: A key that is removed from a Secret in Git leaves the live Secret.
links: [https://github.com/argoproj/argo-cd/issues/29109]
labels: [public-bug, sync-options]
features: [client-side-apply]
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: Secret, metadata: {name: tokens}, stringData: {current: one, retired: one}}]
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove-key
    commit:
      patch: {ref: Secret/tokens, jq: "del(.stringData.retired, .data.retired)"}
  - name: second-sync
    sync: {}
  - name: removed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Secret/tokens, path: ".data | keys", equals: [current]}]
variants:
  - name: string-data
    summary: The keys are under stringData.
    known:
      - cause: defect
        failsAt: removed
        matching:
          app: {operation: Succeeded}
          resources: [{ref: Secret/tokens, path: ".data | keys", equals: [current, retired]}]
        symptom: The sync removes the key from stringData, which the cluster does not store, so the key stays under data.
        advice: Write the Secret with data, or give it Replace=true and sync it.
        findings: [removed-string-data-stays]
  - name: data
    summary: The keys are under data.
    patches:
      install: [{ref: Secret/tokens, jq: ".data = (.stringData | map_values(@base64)) | del(.stringData)"}]
