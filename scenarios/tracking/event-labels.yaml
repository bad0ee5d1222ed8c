apiVersion: argocd-conformance/v1
kind: Scenario
name: event-labels
summary: The events of a sync carry those labels of the app and its project that argocd-cm chooses.
labels: [tracking]
features: [event-labels]
application:
  metadata: {name: event-labels, labels: {team: of-app, env-name: live, env-cost: high, other: unlisted}}
  spec: {project: event-labels, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: event-labels, labels: {team: of-project, env-zone: north, env-owner: finance}}
          spec: {sourceRepos: ["*"], destinations: [{}]}
  - name: install
    commit: {fixture: settings}
  - name: recorded
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - &events {ref: Event, namespace: argocd, selector: env-zone=north, count: {atLeast: 1}}
        - {ref: Event, namespace: argocd, selector: env-zone=north, path: .metadata.labels, equals: {team: of-app, env-name: live, env-zone: north}}
variants:
  - name: chosen
    summary: Both lists may hold patterns, an exclusion wins, and so does the app's value over the project's.
    settings: {config: {resource.includeEventLabelKeys: "team,env*", resource.excludeEventLabelKeys: "*-cost,env-owner"}}
  - name: none-by-default
    summary: By default they carry none.
    control: true
    steps:
      - {name: recorded, eventually: {app: {sync: Synced, operation: Succeeded}}}
    insert:
      recorded: [{name: unlabelled, consistently: {resources: [{<<: *events, count: 0}]}}]
