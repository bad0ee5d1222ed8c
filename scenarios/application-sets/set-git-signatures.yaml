apiVersion: argocd-conformance/v1
kind: Scenario
name: set-git-signatures
summary: A Git generator reads only a signed commit if the template's project has signature keys.
labels: [application-sets]
features: [set-git-signatures]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: project
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: set-git-signatures}
          spec: {sourceRepos: ["*"], destinations: [{}], signatureKeys: [{keyID: "scenario://key/first"}]}
  - name: install
    commit: &install
      files: {red/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: signed-folders}
          spec:
            generators: [{git: {directories: [{path: "*"}]}}]
            template:
              metadata: {name: 'signed-{{path.basename}}'}
              spec: {project: set-git-signatures, source: {path: red}}
  - name: outcome
    eventually:
      resources:
        - {ref: ApplicationSet/signed-folders, path: '[.status.conditions[].message] | join(" ")', matches: "is not signed|unsigned"}
        - {ref: Application.argoproj.io, count: 0}
variants:
  - name: unsigned-folders
  - name: unsigned-files
    patches:
      install: [{ref: ApplicationSet/signed-folders, jq: '.spec.generators[0].git |= {repoURL, revision, files: [{path: "red/*"}]}'}]
  - name: signed
    control: true
    steps:
      - {name: install, commit: {<<: *install, signedBy: first}}
      - &generated {name: outcome, eventually: {resources: [{ref: Application/signed-red}]}}
  - name: not-fetched
    summary: A signed commit is read even if no Application has made the repo-server fetch it.
    insert:
      project: [{name: publish, commit: {repo: teams, into: red, fixture: settings, signedBy: first}}]
    patches:
      install: [{ref: ApplicationSet/signed-folders, jq: '.spec.generators[0].git.repoURL = "scenario://teams"'}]
    steps: [*generated]
    known:
      - cause: defect
        argocd: "<3.5.0"
        failsAt: outcome
        matching:
          resources:
            - {ref: ApplicationSet/signed-folders, path: '[.status.conditions[].message] | join(" ")', matches: permission denied}
            - {ref: Application/signed-red, absent: true}
        symptom: The repo-server checks the signature before it fetches the commit, so the generator fails with "permission denied".
        advice: Upgrade to 3.5.0, or keep an Application that follows the same branch.
  - name: templated-project
    summary: The keys of a project whose name is templated are not enforced.
    features: [set-git-templated-project]
    patches:
      install:
        - ref: ApplicationSet/signed-folders
          jq: '.spec.generators[0].git.values.project = "set-git-signatures" | .spec.template.spec.project = "{{values.project}}"'
    steps: [*generated]
