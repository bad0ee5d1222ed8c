apiVersion: argocd-conformance/v1
kind: Scenario
name: hydrator-credentials
summary: The hydrator pushes only with credentials that are meant for writing, and for the projects of all the apps on that branch.
labels: [hydrator]
features: [hydrator-push-secrets]
settings: {params: {hydrator.enabled: "true"}}
application:
  spec:
    sourceHydrator: {drySource: {}, syncSource: {targetBranch: live, path: out}}
    syncPolicy: {automated: {}}
steps:
  - name: credentials
    apply:
      manifests:
        - &secret
          apiVersion: v1
          kind: Secret
          metadata: {name: hydrator-credentials, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository-write}}
          stringData: &login {url: "scenario://repo", username: us3r, password: push-word-2}
  - name: install
    commit: {pushPassword: push-word-2, fixture: settings}
  - name: outcome
    eventually: {resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/pushed-live}]}
variants:
  - name: own-project
    summary: A Secret for the app's project will do.
    steps:
      - {name: credentials, apply: {manifests: [&scoped {<<: *secret, stringData: {<<: *login, project: default}}]}}
  - name: read-secret
    summary: The Secret for reading is not used, although its password would do.
    control: true
    steps:
      - name: credentials
        apply: {manifests: [{<<: *secret, metadata: {name: hydrator-credentials, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}}]}
      - &refused
        name: outcome
        eventually:
          resources:
            - {ref: Application, path: &failure .status.sourceHydrator.currentOperation.message, matches: "failed to push"}
            - {ref: ConfigMap/pushed-live, absent: true}
  - name: two-projects
    summary: Once an app of another project writes to the same branch, a Secret for one project no longer does.
    steps:
      - name: credentials
        apply:
          manifests:
            - *scoped
            - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: hydrator-credentials}, spec: {sourceRepos: ["*"], destinations: [{}]}}
    insert:
      outcome:
        - name: add-app
          app: second
          createApp: {spec: {project: hydrator-credentials, sourceHydrator: {drySource: {}, syncSource: {targetBranch: live, path: second}}}}
        - {name: change, commit: {patch: [{ref: ConfigMap/settings, merge: {data: {release: changed}}}]}}
        - {name: refused, eventually: {resources: [{ref: Application, path: *failure, matches: "failed to push"}]}}
  - name: template
    features: [hydrator-credential-templates]
    steps:
      - name: credentials
        apply:
          manifests:
            - &template {<<: *secret, metadata: {name: hydrator-credentials, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repo-write-creds}}}
  - name: template-for-others
    summary: A template whose URL does not begin the repository's is not used.
    control: true
    features: [hydrator-credential-templates]
    steps:
      - {name: credentials, apply: {manifests: [{<<: *template, stringData: {<<: *login, url: "scenario://repo/elsewhere"}}]}}
      - *refused
  - name: other-repository
    summary: With a sync source in another repository, the Secret for writing is that one's.
    features: [hydrator-other-repository]
    application: {spec: {sourceHydrator: {syncSource: {repoURL: "scenario://wet"}}}}
    insert:
      credentials: [&wet {name: begin, commit: {repo: wet, pushPassword: wet-word-2, files: {README.md: Hydrated.}}}]
    steps:
      - {name: credentials, apply: {manifests: [&for-wet {<<: *secret, stringData: {<<: *login, url: "scenario://wet", password: wet-word-2}}]}}
  - name: same-repository
    summary: Otherwise that Secret is of no use.
    control: true
    features: [hydrator-other-repository]
    insert: {credentials: [*wet]}
    steps:
      - {name: credentials, apply: {manifests: [*for-wet]}}
      - *refused
