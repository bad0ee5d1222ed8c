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
  - name: publish
    commit: &publish {repo: teams, into: red, fixture: settings}
  - name: install
    commit:
      files: {red/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: signed-folders}
          spec:
            generators: [{git: {repoURL: "scenario://teams", directories: [{path: "*"}]}}]
            template:
              metadata: {name: 'signed-{{path.basename}}'}
              spec: {project: set-git-signatures, source: {path: red}}
  - name: outcome
    eventually:
      resources:
        - &refusal {ref: ApplicationSet/signed-folders, path: '[.status.conditions[].message] | join(" ")', matches: "unsigned|permission denied"}
        - {ref: Application.argoproj.io, count: 0}
variants:
  - name: unsigned-folders
  - name: unsigned-files
    patches:
      install: [{ref: ApplicationSet/signed-folders, jq: '.spec.generators[0].git |= {repoURL, revision, files: [{path: "red/*"}]}'}]
  - name: signed
    steps:
      - {name: publish, commit: {<<: *publish, signedBy: first}}
      - &generated {name: outcome, eventually: {resources: [{ref: Application/signed-red}]}}
    known:
      - cause: defect
        argocd: "<3.5.0"
        failsAt: outcome
        matching:
          resources:
            - {<<: *refusal, matches: permission denied}
            - {ref: Application/signed-red, absent: true}
        symptom: The repo-server checks the signature before it has fetched the commit or unlocked its checkout, so every commit is refused with "permission denied".
        advice: Upgrade to 3.5.0, or template the project's name, which turns this check off.
  - name: no-keys
    summary: If the project has none, an unsigned commit is read.
    control: true
    insert:
      project: [{name: drop-keys, edit: {ref: AppProject/set-git-signatures, merge: {spec: {signatureKeys: null}}}}]
    steps: [*generated]
  - name: templated-project
    summary: The keys of a project whose name is templated are not enforced.
    features: [set-git-templated-project]
    patches:
      install:
        - ref: ApplicationSet/signed-folders
          jq: '.spec.generators[0].git.values.project = "set-git-signatures" | .spec.template.spec.project = "{{values.project}}"'
    steps: [*generated]
