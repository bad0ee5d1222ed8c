apiVersion: argocd-conformance/v1
kind: Scenario
name: server-side-diff
summary: Server-side diff asks the API server, so a change that would be refused shows before any sync, unless the object is new.
labels: [diffing]
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: frozen}, immutable: true, data: {size: small}}]
  - name: sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: forbidden-change
    commit: {patch: {ref: ConfigMap/frozen, merge: {data: {size: large}}}}
  - name: compared
    eventually: {app: {sync: Unknown, condition: ComparisonError, message: immutable}}
variants:
  - name: default
    summary: By default the API server is not asked.
    control: true
    features: [server-side-diff-app, server-side-diff-controller]
    steps: &not-asked
      - name: compared
        eventually: {app: {sync: OutOfSync}}
  - name: app
    summary: The app's annotation turns it on.
    features: [server-side-diff-app]
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}}
    insert:
      installed:
        - name: invalid-addition
          commit: {manifests: [{apiVersion: v1, kind: Service, metadata: {name: invalid}, spec: {ports: [{port: 70000}]}}]}
        - name: not-tried
          eventually: {app: {sync: OutOfSync}}
  - name: controller
    summary: The controller's parameter turns it on for every app.
    features: [server-side-diff-controller]
    settings: &everywhere {params: {controller.diff.server.side: "true"}}
  - name: opt-out
    summary: ServerSideDiff=false on the app wins over the parameter.
    features: [server-side-diff-opt-out]
    settings: *everywhere
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=false}}}
    steps: *not-asked
  - name: other-option
    summary: Another compare option is no opt-out.
    control: true
    features: [server-side-diff-opt-out]
    settings: *everywhere
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: IncludeMutationWebhook=true}}}
