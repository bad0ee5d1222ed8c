apiVersion: argocd-conformance/v1
kind: Scenario
name: values-from-another-revision
summary: A chart that is pinned to a tag takes its values from a branch of the same repository.
links: [https://github.com/argoproj/argo-cd/issues/25605]
labels: [public-bug, sources]
features: [multiple-sources-ref]
application:
  spec:
    sources:
      - {path: chart, targetRevision: released, helm: {valueFiles: [$config/prod.yaml]}}
      - {ref: config, targetRevision: main}
    syncPolicy: {automated: {}}
steps:
  - name: add-values
    commit: {files: {prod.yaml: "greeting: howdy"}}
  - name: install
    commit: {into: chart, fixture: chart, tag: released}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: {ref: ConfigMap/settings, path: .data.greeting, equals: howdy}
  - name: change-values
    commit: {files: {prod.yaml: "greeting: ahoy"}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: {ref: ConfigMap/settings, path: .data.greeting, equals: ahoy}
variants:
  - name: two-revisions
    summary: The branch moves on from the tag.
    known:
      - cause: defect
        failsAt: deployed
        matching: {app: {sync: Unknown, message: cannot reference a different revision of the same repository}}
        symptom: The app cannot be rendered as soon as the chart and its values are at different commits of one repository.
        advice: Keep the values in another repository, or publish the chart to a Helm repository.
  - name: one-revision
    summary: The tag moves with the branch.
    steps:
      - name: change-values
        commit: {files: {prod.yaml: "greeting: ahoy"}, tag: released}
