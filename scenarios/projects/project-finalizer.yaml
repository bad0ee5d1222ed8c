apiVersion: argocd-conformance/v1
kind: Scenario
name: project-finalizer
summary: A project with the finalizer outlasts its deletion until no app names it.
labels: [projects]
features: [project-finalizer]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
  spec: {project: project-finalizer, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests:
        - &project
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: project-finalizer, finalizers: [resources-finalizer.argocd.argoproj.io]}
          spec: {sourceRepos: ["*"], destinations: [{}]}
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: delete-project
    delete: {ref: AppProject/project-finalizer}
  - name: kept
    consistently: {app: {sync: Synced}, resources: [{ref: AppProject/project-finalizer}]}
  - name: delete-app
    deleteApp: {}
  # The controller's cache often still has the app when it looks, and then the project waits minutes for a periodic look.
  - name: gone
    eventually: {within: 5m, resources: [{ref: AppProject/project-finalizer, absent: true}]}
variants:
  - name: with-finalizer
    summary: An app of another project does not hold it.
    insert:
      installed: [{name: bystander, app: finalizer-bystander, createApp: {spec: {project: default, source: {path: .}}}}]
  - name: without
    summary: Without the finalizer the project goes at once, and leaves its app invalid.
    control: true
    application: {metadata: {finalizers: null}}
    omit: [kept, delete-app]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, metadata: {name: project-finalizer}}]}
      - name: gone
        eventually: {app: {condition: InvalidSpecError}, resources: [{ref: AppProject/project-finalizer, absent: true}]}
