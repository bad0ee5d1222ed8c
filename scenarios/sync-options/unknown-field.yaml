apiVersion: argocd-conformance/v1
kind: Scenario
name: unknown-field
summary: A manifest with a field that its kind does not have is refused, unless it is applied client-side with validation off.
labels: [sync-options]
features: [validate-false]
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
  - name: off-on-object
    summary: The object has it.
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Validate=false}}}}]
  - name: off-for-one-sync
    summary: The sync has it.
    steps:
      - {name: manual-sync, sync: {options: [Validate=false]}}
  - name: off-with-replace
    summary: It also counts for an object that Replace=true creates.
    application: {spec: {syncPolicy: {syncOptions: [Replace=true, Validate=false]}}}
  - name: default
    summary: Validation is on by default.
    features: [client-side-apply]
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
  # Kubernetes itself refuses these two, so no variant can show that validation is on by default.
  - name: server-side
    summary: A server-side sync is refused.
    control: true
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
    steps: &refused
      - name: outcome
        eventually: {app: {operation: Failed, message: misspelt}}
  - name: server-side-validation-off
    summary: Validate=false does not change that.
    features: [server-side-apply-app]
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true, Validate=false]}}}
    steps: *refused
