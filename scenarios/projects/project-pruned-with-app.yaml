apiVersion: argocd-conformance/v1
kind: Scenario
name: project-pruned-with-app
summary: A child app is deleted even if the same commit removes its project.
links: [https://github.com/argoproj/argo-cd/issues/3175]
labels: [public-bug, projects]
features: [project-finalizer]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: settings
      # The finalizer keeps the child's deletion going until the project has been pruned.
      files: {child/held.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: held, finalizers: [example.com/hold]}"}
      manifests:
        - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: pruned-project}, spec: {sourceRepos: ["*"], destinations: [{}]}}
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: pruned-child, finalizers: [resources-finalizer.argocd.argoproj.io]}
          # Auto-sync would race with the deletion, and could bring the ConfigMap back with its finalizer.
          spec: {project: pruned-project, source: {path: child}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: child-compared
    app: pruned-child
    eventually: {app: {sync: OutOfSync}}
  - name: sync-child
    app: pruned-child
    sync: {}
  - name: child-installed
    app: pruned-child
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove-both
    commit: {remove: [AppProject/pruned-project, Application/pruned-child]}
  - name: pruning
    eventually:
      resources:
        - &deleting {ref: Application/pruned-child, path: .metadata.deletionTimestamp, matches: .}
        - {ref: AppProject/pruned-project, absent: true}
  - name: compare
    refresh: {}
  - name: release
    edit: {ref: ConfigMap/held, merge: {metadata: {finalizers: null}}}
  - name: gone
    eventually: &gone {resources: [{ref: Application/pruned-child, absent: true}, {ref: AppProject/pruned-project, absent: true}]}
variants:
  - name: bare-project
    known:
      - cause: pitfall
        failsAt: gone
        matching: {resources: [*deleting, {ref: AppProject/pruned-project, absent: true}]}
        symptom: The project goes first, and without it Argo CD cannot finish deleting the app.
        advice: Give the AppProject the finalizer resources-finalizer.argocd.argoproj.io.
  - name: project-finalizer
    patches:
      install: [{ref: AppProject/pruned-project, merge: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}}]
    steps:
      - name: pruning
        eventually: {resources: [*deleting, {<<: *deleting, ref: AppProject/pruned-project}]}
      # The project may have to wait for the controller's periodic look.
      - {name: gone, eventually: {<<: *gone, within: 5m}}
