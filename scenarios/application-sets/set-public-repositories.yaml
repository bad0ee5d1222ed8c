apiVersion: argocd-conformance/v1
kind: Scenario
name: set-public-repositories
summary: Each provider's public repositories need no token, can be filtered by their names, branches, labels, and files or folders at any depth, and have no protocol but SSH and HTTPS.
labels: [application-sets]
features: [set-scm-filters, set-scm-repository-id, set-scm-clone-protocol, set-scm-provider, set-scm-gitlab, set-scm-gitea, set-scm-bitbucket-server]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: provider
    commit:
      repo: web
      files:
        api/v3/orgs/acme/repos.json: '[{"id": 1, "name": "github", "owner": {"login": "acme"}, "default_branch": "trunk", "topics": ["web"], "ssh_url": "ssh"}]'
        api/v3/repos/acme/github/branches/trunk.json: &trunk '{"name": "trunk", "commit": {}}'
        api/v3/repos/acme/github/contents/deploy.json?ref=trunk: '[]'
        api/v3/repos/acme/github/contents/notes.txt.json?ref=trunk: '{}'
        api/v3/repos/acme/github/contents/charts/Web/Chart.yaml.json?ref=trunk: '{}'
        api/v1/version.json: '{"version": "1.22.0"}'
        api/v1/orgs/acme/repos.json: '[{"id": 2, "name": "gitea", "default_branch": "trunk", "ssh_url": "ssh"}]'
        api/v1/repos/acme/gitea/labels.json: '[{"name": "web"}]'
        api/v1/repos/acme/gitea/branches/trunk.json: *trunk
        api/v1/repos/acme/gitea/contents/deploy.json?ref=trunk: '[]'
        api/v1/repos/acme/gitea/contents/notes.txt.json?ref=trunk: '{}'
        api/v1/repos/acme/gitea/contents/charts/Web/Chart.yaml.json?ref=trunk: '{}'
        api/v4/groups/acme/retail/projects.json: |
          [{"id": 3, "path": "gitlab", "namespace": {"full_path": "acme/retail"}, "default_branch": "trunk", "topics": ["web"], "tag_list": ["old"], "ssh_url_to_repo": "ssh"}]
        api/v4/projects/acme/retail/gitlab.json: '{"id": 3}'
        api/v4/projects/3/repository/branches/trunk.json: *trunk
        api/v4/projects/3/repository/tree.json?path=deploy&ref=trunk: '[]'
        api/v4/projects/3/repository/files/notes.txt.json?ref=trunk: '{}'
        api/v4/projects/3/repository/files/charts/Web/Chart.yaml.json?ref=trunk: '{}'
        rest/api/1.0/projects/acme/repos.json: |
          {"isLastPage": true, "values": [{"id": 4, "name": "bitbucket", "project": {"key": "acme"}, "links": {"clone": [{"name": "ssh", "href": "ssh"}]}}]}
        rest/api/1.0/projects/acme/repos/bitbucket/branches/default.json: '{"displayId": "trunk"}'
        rest/api/1.0/projects/acme/repos/bitbucket/browse/deploy.json?at=trunk: '{}'
        rest/api/1.0/projects/acme/repos/bitbucket/browse/notes.txt.json?at=trunk: '{}'
        rest/api/1.0/projects/acme/repos/bitbucket/browse/charts/Web/Chart.yaml.json?at=trunk: '{}'
        api/v3/repos/acme/github/branches.json: &branches '[{"name": "next", "commit": {}}]'
        api/v1/repos/acme/gitea/branches.json: *branches
        api/v4/projects/3/repository/branches.json: *branches
        rest/api/1.0/projects/acme/repos/bitbucket/branches.json: '{"isLastPage": true, "values": [{"displayId": "next"}]}'
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: public-repos}
          spec:
            goTemplate: true
            generators:
              - scmProvider:
                  github: {api: "scenario://web", organization: acme}
                  <<: &options {cloneProtocol: ssh, filters: [{pathsExist: [deploy/, notes.txt, charts/Web/Chart.yaml], pathsDoNotExist: [other, deploy/notes.txt]}]}
              - scmProvider: {<<: *options, gitea: {api: "scenario://web", owner: acme}}
              - scmProvider: {<<: *options, gitlab: {api: "scenario://web", group: acme/retail}}
              - scmProvider: {<<: *options, bitbucketServer: {api: "scenario://web", project: acme}}
            template:
              metadata: {name: 'public-repos-{{.repository}}', annotations: {got: '{{.repository_id}} {{.organization}} {{.url}} [{{.labels}}]'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - {ref: Application/public-repos-github, path: &got .metadata.annotations.got, equals: '1 acme ssh [web]'}
        - {ref: Application/public-repos-gitea, path: *got, equals: '2 acme ssh [web]'}
        - {ref: Application/public-repos-gitlab, path: *got, equals: '3 acme/retail ssh [web]'}
        - {ref: Application/public-repos-bitbucket, path: *got, equals: '4 acme ssh []'}
  - name: by-what-fails
    edit:
      ref: ApplicationSet/public-repos
      jq: |
        .spec.generators[].scmProvider.filters = [
          {repositoryMatch: "other", branchMatch: "trunk"}, {branchMatch: "next"},
          {pathsExist: ["notes.txt", "other"]}, {pathsDoNotExist: ["deploy"]}, {pathsDoNotExist: ["charts/Web/Chart.yaml"]}]
  - {name: dropped, eventually: {resources: [{ref: Application.argoproj.io, count: 0}]}}
  - {name: by-label, edit: {ref: ApplicationSet/public-repos, jq: '.spec.generators[].scmProvider.filters = [{labelMatch: "web"}]'}}
  - {name: labelled, eventually: {resources: [{ref: Application.argoproj.io, count: 3}, {ref: Application/public-repos-bitbucket, absent: true}]}}
  - name: all-branches
    edit:
      ref: ApplicationSet/public-repos
      merge: {spec: {template: {metadata: {annotations: {got: '{{.repository_id}} {{.branch}}'}}}}}
      jq: '.spec.generators[].scmProvider |= (del(.filters) | (.github // .gitea // .gitlab // .bitbucketServer).allBranches = true)'
  - name: same-ids
    eventually:
      resources:
        - {ref: Application/public-repos-github, path: *got, equals: 1 next}
        - {ref: Application/public-repos-gitea, path: *got, equals: 2 next}
        - {ref: Application/public-repos-gitlab, path: *got, equals: 3 next}
        - {ref: Application/public-repos-bitbucket, path: *got, equals: 4 next}
  - name: other-protocol
    apply:
      manifests:
        - &set
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: public-repos-github, labels: {protocol: unknown}}
          spec: {template: &never {metadata: {name: public-repos-never}, spec: {source: {path: app}}}, generators: [{scmProvider: {cloneProtocol: git, github: {api: "scenario://web", organization: acme}}}]}
        - <<: *set
          metadata: {name: public-repos-gitea, labels: {protocol: unknown}}
          spec: {template: *never, generators: [{scmProvider: {cloneProtocol: git, gitea: {api: "scenario://web", owner: acme}}}]}
        - <<: *set
          metadata: {name: public-repos-gitlab, labels: {protocol: unknown}}
          spec: {template: *never, generators: [{scmProvider: {cloneProtocol: git, gitlab: {api: "scenario://web", group: acme/retail}}}]}
        - <<: *set
          metadata: {name: public-repos-bitbucket, labels: {protocol: unknown}}
          spec: {template: *never, generators: [{scmProvider: {cloneProtocol: git, bitbucketServer: {api: "scenario://web", project: acme}}}]}
  - name: refused
    eventually:
      resources:
        - {ref: ApplicationSet, selector: protocol=unknown, count: 4}
        - {ref: ApplicationSet, selector: protocol=unknown, path: '[.status.conditions[].message] | join(" ")', matches: unknown clone protocol}
