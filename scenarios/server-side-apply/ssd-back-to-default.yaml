apiVersion: argocd-conformance/v1
kind: Scenario
name: ssd-back-to-default
summary: Under server-side diff, a commit that puts a field back to its default is deployed.
labels: [explored, server-side-apply]
features: [server-side-diff-app]
application:
  metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}
  spec: {syncPolicy: {automated: {selfHeal: true}, syncOptions: [ServerSideApply=true]}}
steps:
  - name: install
    commit:
      fixture: api
      patch: {ref: Deployment/api, merge: {spec: {replicas: 0, revisionHistoryLimit: 2, paused: true}}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      patch: {ref: Deployment/api, merge: {spec: {revisionHistoryLimit: null}}}
  - name: deployed
    eventually:
      resources: [{ref: Deployment/api, path: .spec.revisionHistoryLimit, equals: 10}]
variants:
  - name: removed
    summary: A field that has a default is removed from Git.
    known:
      - cause: defect
        failsAt: deployed
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: Deployment/api, path: .spec.revisionHistoryLimit, equals: 2}]
        symptom: The diff takes the default for the work of a webhook and puts the live value in its place, so the app says Synced and the old value stays.
        advice: Write the default into Git, or add IncludeMutationWebhook=true to the compare options.
        findings: [ssa-ssd-removed-field-stays-in-defaulted-fields]
  - name: webhooks-included
    summary: The same, with IncludeMutationWebhook=true.
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: "ServerSideDiff=true,IncludeMutationWebhook=true"}}}
  - name: set-to-false-client-side
    summary: A switch goes from true to false, which Kubernetes stores as absent. The app is applied client-side.
    application: {spec: {syncPolicy: {syncOptions: null}}}
    steps: &unpause
      - {name: change, commit: {patch: {ref: Deployment/api, merge: {spec: {paused: false}}}}}
      - {name: deployed, eventually: {resources: [{ref: Deployment/api, path: .spec.paused, absent: true}]}}
    known:
      - &stays-on
        cause: defect
        failsAt: deployed
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: Deployment/api, path: .spec.paused, equals: true}]
        symptom: The diff puts the live value back where the dry run has none, so the app says Synced and the switch stays on.
        advice: Use server-side diff only together with ServerSideApply=true, on 2.14.13, 3.0.3 or later.
  - name: set-to-false
    summary: The same, in an app that is applied server-side.
    steps: *unpause
    known: [{<<: *stays-on, argocd: "<2.14.13 || >=3.0.0 <3.0.3", read: true}]
