apiVersion: argocd-conformance/v1
kind: Scenario
name: include-mutation-webhook
summary: What a webhook would change counts as a difference only under server-side diff with IncludeMutationWebhook.
labels: [diffing]
features: [include-mutation-webhook]
application:
  spec: {syncPolicy: {automated: {}, syncOptions: [ServerSideApply=true]}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: mutator
    webhook: {kind: ConfigMap, merge: {data: {stamp: added}}}
  - name: try-mutator
    apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: bystander}}]}
  - name: look
    refresh: {}
  - name: compared
    eventually: {app: {sync: Synced}, resources: [{ref: ConfigMap/bystander, path: .data.stamp, equals: added}]}
variants:
  - name: left-out
    summary: By default server-side diff leaves the webhook's change out.
    control: true
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}}
  - name: included
    summary: With the option, the app is OutOfSync until a sync lets the webhook act.
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: "ServerSideDiff=true,IncludeMutationWebhook=true"}}}
    steps: &counted
      - name: compared
        eventually: {app: {sync: OutOfSync}}
    insert:
      compared:
        - name: sync
          sync: {}
        - name: mutated
          eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings, path: .data.stamp, equals: added}]}
  - name: with-controller
    summary: The option works where the controller's parameter turns server-side diff on.
    settings: &everywhere {params: {controller.diff.server.side: "true"}}
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: IncludeMutationWebhook=true}}}
    steps: *counted
  - name: controller-alone
    summary: That parameter alone leaves the webhook's change out.
    control: true
    settings: *everywhere
  - name: alone
    summary: Without server-side diff the option does nothing.
    application:
      metadata: {annotations: {argocd.argoproj.io/compare-options: IncludeMutationWebhook=true}}
      spec: {syncPolicy: {syncOptions: null}}
