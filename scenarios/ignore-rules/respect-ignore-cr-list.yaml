apiVersion: argocd-conformance/v1
kind: Scenario
name: respect-ignore-cr-list
summary: With one field of a custom resource's list items ignored, a commit that changes another is applied.
links: [https://github.com/argoproj/argo-cd/issues/17694]
labels: [public-bug, ignore-rules]
features: [respect-ignore-differences]
application:
  spec:
    ignoreDifferences:
      - {group: argoproj.io, kind: AppProject, jqPathExpressions: [".spec.destinations[].server"]}
    syncPolicy: {automated: {}}
steps:
  # Any custom resource will do. Every cluster has this kind, and Argo CD ignores one outside its own namespace.
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: routes}
          spec:
            destinations: [{server: "https://cluster.invalid", namespace: one}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: other-field
    commit:
      patch: {ref: AppProject/routes, jq: '.spec.destinations[0].namespace = "two"'}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: AppProject/routes, path: ".spec.destinations[0].namespace", equals: two}]
variants:
  - name: respected
    summary: The app has RespectIgnoreDifferences.
    application: {spec: {syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}}}
    known:
      - cause: defect
        failsAt: deployed
        matching:
          app: {sync: OutOfSync, operation: Succeeded, newHistory: {atLeast: 1}}
          resources: [{ref: AppProject/routes, path: ".spec.destinations[0].namespace", equals: one}]
        symptom: The whole live list is kept for the sake of one ignored field, so the sync succeeds and applies nothing.
        advice: Do not combine RespectIgnoreDifferences with a rule that reaches into a custom resource's list.
        findings: [ignore-respect-sync-has-no-effect]
  - name: diff-only
    summary: The rule affects only the diff.
