apiVersion: argocd-conformance/v1
kind: Scenario
name: project-membership
summary: An app is ruled by the project that it names, or else by the default project.
labels: [projects]
application:
  metadata: {annotations: {argocd-conformance/unlisted: no-such-project}}
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: closed-project
    apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: project-membership}, spec: {description: Permits nothing.}}]}
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: move
    editApp: {merge: {spec: {project: ""}}}
  - name: judged
    consistently: {app: {sync: Synced}}
variants:
  - name: open-default
    summary: An app that names no project is not held to another project's rules.
    control: true
    features: [project-membership, project-default]

  - name: moved
    summary: An app that moves comes under its new project's rules, and is invalid if there is no such project.
    features: [project-membership]
    steps:
      - name: move
        editApp: {merge: {spec: {project: project-membership}}}
      - name: judged
        eventually: {app: {sync: Unknown, condition: InvalidSpecError, message: not permitted in project 'project-membership'}}
    insert:
      judged:
        - {name: move-to-nowhere, editApp: {merge: {spec: {project: no-such-project}}}}
        - name: invalid
          eventually:
            app: {sync: Unknown, health: Unknown, condition: InvalidSpecError, message: no-such-project which does not exist}
            resources: [{ref: ConfigMap/settings}]

  - name: closed-default
    summary: The default project can be restricted, which binds the apps that name none.
    features: [project-default]
    insert:
      move:
        - {name: close, edit: {ref: AppProject/default, merge: {spec: {sourceRepos: [], destinations: []}}}}
    steps:
      - name: judged
        eventually: {app: {sync: Unknown, condition: InvalidSpecError, message: not permitted in project}}
