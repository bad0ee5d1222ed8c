apiVersion: argocd-conformance/v1
kind: Scenario
name: set-scm-provider
summary: An SCM provider generator gives Applications for the repositories of an organisation.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
# Fixed pages play each provider's API, with only the fields that Argo CD reads.
steps:
  - name: provider
    commit:
      repo: web
      password: repos-k3y
      files:
        api/v3/orgs/acme/repos.json: |
          [{"id": 7, "name": "shop", "owner": {"login": "acme"}, "default_branch": "main", "topics": ["deploy", "web"], "ssh_url": "ssh-of-shop", "clone_url": "https-of-shop"},
           {"id": 8, "name": "till", "owner": {"login": "acme"}, "default_branch": "trunk", "private": true, "fork": true, "archived": true},
           {"id": 9, "name": "empty", "owner": {"login": "acme"}, "default_branch": "main"}]
        api/v3/repos/acme/shop/branches.json: '[{"name": "main", "commit": {"sha": "0123456789abcdef"}}, {"name": "Feat/Cart", "commit": {"sha": "2222222222"}}]'
        api/v3/repos/acme/shop/branches/main.json: '{"name": "main", "commit": {"sha": "0123456789abcdef"}}'
        api/v3/repos/acme/shop/contents/deploy.json: '[]'
        api/v3/repos/acme/shop/contents/cart.txt.json?ref=Feat/Cart: '{"type": "file"}'
        api/v3/repos/acme/till/branches.json: '[{"name": "trunk", "commit": {"sha": "33333"}}]'
        api/v3/repos/acme/till/branches/trunk.json: '{"name": "trunk", "commit": {"sha": "33333"}}'
        api/v3/repos/acme/empty/branches.json: '[]'
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: repos-token, namespace: argocd}, stringData: {access: repos-k3y, token: wrong-k3y}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: repos, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            goTemplate: true
            generators:
              - scmProvider:
                  github: {api: "scenario://web", organization: acme, tokenRef: &token {secretName: repos-token, key: access}}
            template:
              metadata:
                name: 'repos-{{.repository}}-{{.branchNormalized}}'
                annotations: {got: '{{.organization}} {{.url}} {{.branch}} {{.sha}} {{.short_sha}} {{.short_sha_7}} {{.labels}}{{with .values}} {{.note}}{{end}}'}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/repos, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - &two {ref: Application.argoproj.io, count: 2}
        - &shop {ref: Application/repos-shop-main, path: .metadata.annotations.got, equals: 'acme ssh-of-shop main 0123456789abcdef 01234567 0123456 deploy,web'}
        - &till {ref: Application/repos-till-trunk, path: .metadata.annotations.got, matches: ' trunk 33333 33333 33333 $'}
variants:
  - name: github
    summary: Each repository's default branch gives an Application, until the repository is removed.
    features: [set-scm-provider]
    insert:
      generated:
        - &remove {name: remove-all, commit: {repo: web, files: {api/v3/orgs/acme/repos.json: '[]'}}}
        - {name: followed, eventually: {resources: [&none {ref: Application.argoproj.io, count: 0}]}}
  - name: second-in-matrix
    summary: The generator before may fill in the organisation and a filter.
    features: [set-scm-provider, set-matrix-parameters]
    patches:
      install:
        - ref: ApplicationSet/repos
          jq: |
            .spec.generators[0] |= {matrix: {generators: [
              {list: {elements: [{owner: "acme", wanted: "till"}]}},
              (.scmProvider |= (.github.organization = "{{.owner}}" | .filters = [{repositoryMatch: "^{{.wanted}}$"}]))]}}
    steps:
      - {name: generated, eventually: {resources: [*done, {ref: Application.argoproj.io, count: 1}, *till]}}
  - name: no-options
    summary: Any provider's address and any Secret may be used. No repository is filtered out, no other branch is added, and the URL is that for SSH.
    control: true
    features: [set-scm-all-branches, set-scm-clone-protocol, set-scm-filters, set-scm-values, set-scm-allowed-providers, set-scm-disabled, set-scm-strict-tokens, set-github-app]
  - name: all-branches
    summary: With allBranches, each branch gives one. Its normalized name keeps only lower-case letters, digits, hyphens and dots.
    features: [set-scm-all-branches, set-scm-provider]
    patches:
      install: [&all-branches {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.github.allBranches = true'}]
    steps:
      - {name: generated, eventually: {resources: [*done, {ref: Application.argoproj.io, count: 3}, *shop, *till, &cart {ref: Application/repos-shop-feat-cart, path: .metadata.annotations.got, matches: ' Feat/Cart 2222222222 '}]}}
    insert:
      generated:
        - {name: odd-branch, commit: {repo: web, files: {api/v3/repos/acme/empty/branches.json: '[{"name": "Fix_V1.2+hot"}]'}}}
        - {name: normalized, eventually: {resources: [{ref: Application/repos-empty-fix-v1.2-hot}]}}
  - name: https
    summary: The protocol chooses the URL.
    features: [set-scm-clone-protocol]
    patches:
      install: [{ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.cloneProtocol = "https"'}]
    steps:
      - {name: generated, eventually: {resources: [{ref: Application/repos-shop-main, path: .metadata.annotations.got, matches: '^acme https-of-shop '}]}}
  - name: filters
    summary: Each kind of condition selects, those of one filter must all hold, and any filter is enough.
    features: [set-scm-filters]
    patches:
      install: [*all-branches, {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{repositoryMatch: "il+"}, {repositoryMatch: "SHOP"}, {repositoryMatch: "acme"}, {labelMatch: "WEB"}]'}]
    steps:
      - {name: generated, eventually: &only-till {resources: [*done, &one {ref: Application.argoproj.io, count: 1}, *till]}}
    insert:
      generated:
        - {name: by-label, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{labelMatch: "plo."}]'}}
        - {name: labelled, eventually: {resources: [*two, *shop, *cart]}}
        - {name: by-missing-path, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{pathsDoNotExist: ["deploy/"]}]'}}
        - {name: without-path, eventually: *only-till}
        - {name: by-path-and-branch, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{pathsExist: ["deploy"], branchMatch: "^(main|trunk)$"}]'}}
        - {name: both-hold, eventually: {resources: [*one, *shop]}}
        - {name: by-either, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{branchMatch: "Cart"}, {branchMatch: "trunk"}]'}}
        - {name: either-holds, eventually: {resources: [*two, *cart, *till]}}
        - {name: by-all-paths, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{pathsExist: ["deploy", "cart.txt"]}]'}}
        - {name: has-both, eventually: {resources: [*one, *cart]}}
        - {name: by-no-path, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{pathsDoNotExist: ["other", "cart.txt"]}]'}}
        - {name: has-neither, eventually: {resources: [*two, *shop, *till]}}
        - name: by-name-and-label
          edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{repositoryMatch: "^t", labelMatch: "web"}, {repositoryMatch: "^s", labelMatch: "^web$"}]'}
        - {name: second-holds, eventually: {resources: [*two, *shop, *cart]}}
        - name: by-everything
          edit:
            ref: ApplicationSet/repos
            jq: |
              .spec.generators[0].scmProvider.filters = [
                {repositoryMatch: "^t", pathsExist: ["cart.txt"]}, {labelMatch: "other", pathsExist: ["cart.txt"]},
                {repositoryMatch: "^s", labelMatch: "web", pathsExist: ["deploy"], pathsDoNotExist: ["cart.txt"]}]
        - {name: last-holds, eventually: {resources: [*one, *shop]}}
        - name: by-default-branch
          edit:
            ref: ApplicationSet/repos
            jq: '.spec.generators[0].scmProvider |= (.github.allBranches = false | .filters = [{branchMatch: "Cart|trunk"}, {branchMatch: "^t"}, {branchMatch: "MAIN"}])'
        - {name: only-once, eventually: *only-till}
  - name: filters-of-two-kinds
    summary: Either is enough also if one filter is about repositories and the other about branches.
    features: [set-scm-filters]
    patches:
      install: [*all-branches, {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.filters = [{repositoryMatch: "^t"}, {branchMatch: "Cart"}]'}]
    steps:
      - {name: generated, eventually: {resources: [*done]}}
    insert:
      generated: [{name: either-holds, eventually: {within: 5s, resources: [*two, *cart, *till]}}]
    known:
      - cause: defect
        failsAt: either-holds
        matching: {resources: [*none]}
        symptom: A branch must pass one of the filters that have only a name or a label, and also one of the others.
        advice: 'Add `branchMatch: ".*"` to each filter that has no condition on branches or paths.'
  - name: values
    summary: A value may use the parameters, and is known only with its prefix, in both syntaxes.
    features: [set-scm-values]
    patches:
      install:
        - *all-branches
        - ref: ApplicationSet/repos
          merge: {spec: {template: {metadata: {annotations: {got: '{{.values.note}}'}}}}}
          jq: '.spec.generators[0].scmProvider.values.note = "for {{.organization}} {{.repository}} {{.url}} {{.branch}} {{.branchNormalized}} {{.sha}} {{.short_sha}} {{.short_sha_7}} {{.labels}}"'
        - ref: ApplicationSet/repos
          merge: {spec: {template: {metadata: {annotations: {bare: '{{.values.branch}} {{.branch}} {{.note}}'}}}}}
          jq: '.spec.generators[0].scmProvider.values.branch = "fixed"'
    steps:
      - name: generated
        eventually:
          resources:
            - &all {ref: Application/repos-shop-feat-cart, path: .metadata.annotations.got, equals: 'for acme shop ssh-of-shop Feat/Cart feat-cart 2222222222 22222222 2222222 deploy,web'}
            - &bare {<<: *all, path: .metadata.annotations.bare, equals: fixed Feat/Cart <no value>}
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/repos
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'repos-{{repository}}-{{branchNormalized}}', annotations: {plain: '{{values.note}}', got: null}}}}}
            jq: '(.spec.generators[0].scmProvider.values.note, .spec.template.metadata.annotations.bare) |= gsub("{{[.]"; "{{")'
        - {name: generated-again, eventually: {resources: [{<<: *all, path: .metadata.annotations.plain}, {<<: *bare, equals: 'fixed Feat/Cart {{note}}'}]}}
  - name: repository-id
    summary: The provider's number for the repository is a parameter, also in values.
    features: [set-scm-repository-id]
    patches:
      install:
        - ref: ApplicationSet/repos
          merge: {spec: {template: {metadata: {annotations: {got: 'id {{.repository_id}} {{.values.note}}'}}}}}
          jq: '.spec.generators[0].scmProvider.values.note = "{{.repository_id}}"'
    steps:
      - {name: generated, eventually: {resources: [{<<: *shop, equals: id 7 7}]}}
  - name: polling
    summary: With requeueAfterSeconds, a change is found without a refresh.
    features: [set-scm-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install: [{ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.requeueAfterSeconds = 1'}]
    insert:
      generated:
        - &settled {name: settled, consistently: {comparisons: 1, resources: [*two]}}
        - *remove
        - {name: followed, eventually: {within: 60s, resources: [*none]}}
  - name: slow-polling
    summary: By default it is not found for a long time.
    control: true
    features: [set-scm-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    insert:
      generated: [*settled, *remove, {name: not-yet, consistently: {comparisons: 2, resources: [*two]}}]
  - name: gitlab
    summary: GitLab is asked for a group's projects, with the options for subgroups, shared projects and a topic.
    features: [set-scm-gitlab]
    patches:
      install:
        - ref: ApplicationSet/repos
          merge:
            spec:
              generators:
                - scmProvider:
                    gitlab: {api: "scenario://web", group: acme, includeSubgroups: true, includeSharedProjects: false, topic: deploy, allBranches: true, tokenRef: *token}
    steps:
      - name: provider
        commit:
          repo: web
          password: repos-k3y
          files:
            api/v4/groups/acme/projects.json: '[]'
            api/v4/groups/acme/projects.json?include_subgroups=true&with_shared=false&topic=deploy: |
              [{"id": 7, "path": "shop", "namespace": {"full_path": "acme"}, "default_branch": "main", "tag_list": ["deploy", "web"], "ssh_url_to_repo": "ssh-of-shop"}]
            api/v4/projects/7/repository/branches.json: &branches '[{"name": "main", "commit": {"id": "0123456789abcdef"}}, {"name": "Feat/Cart", "commit": {"id": "2222222222"}}]'
            api/v4/groups/41/projects.json?include_subgroups=true&with_shared=true: '[{"id": 7, "path": "nested", "namespace": {"full_path": "acme/sub"}}]'
            api/v4/groups/42/projects.json?include_subgroups=true&with_shared=true: '[{"id": 7, "path": "shared", "namespace": {"full_path": "other"}}]'
            api/v4/groups/43/projects.json?include_subgroups=false&with_shared=false: '[{"id": 7, "path": "own", "namespace": {"full_path": "acme"}}]'
            api/v4/groups/44/projects.json?include_subgroups=false&topic=web: '[{"id": 7, "path": "topical", "namespace": {"full_path": "acme"}}]'
      - &shop-and-cart {name: generated, eventually: {resources: [*done, *two, *shop, *cart]}}
    insert:
      generated:
        - name: each-option
          edit:
            ref: ApplicationSet/repos
            jq: |
              .spec.generators |= [.[0] | .scmProvider.filters = [{branchMatch: "main"}] | .scmProvider.gitlab = (.scmProvider.gitlab | {api, tokenRef, allBranches}) + (
                {group: "41", includeSubgroups: true}, {group: "42", includeSubgroups: true, includeSharedProjects: true},
                {group: "43", includeSharedProjects: false}, {group: "44", topic: "web"})]
        - name: each-asked
          eventually:
            resources:
              - {ref: Application/repos-nested-main, path: .metadata.annotations.got, matches: '^acme/sub '}
              - {ref: Application/repos-shared-main, path: .metadata.annotations.got, matches: '^other '}
              - {ref: Application/repos-own-main}
              - {ref: Application/repos-topical-main}
  - name: gitlab-defaults
    summary: By default GitLab is asked for shared projects but not for subgroups, and only the default branch counts. Its URL for HTTPS can be chosen.
    features: [set-scm-gitlab, set-scm-clone-protocol]
    patches:
      install:
        - ref: ApplicationSet/repos
          merge: {spec: {generators: [{scmProvider: {gitlab: {api: "scenario://web", group: acme, tokenRef: *token}}}]}}
    steps:
      - name: provider
        commit:
          repo: web
          password: repos-k3y
          files:
            api/v4/groups/acme/projects.json?include_subgroups=false&with_shared=true&topic=: |
              [{"id": 6, "path": "empty", "namespace": {"full_path": "acme"}, "default_branch": "main"},
               {"id": 8, "path": "till", "namespace": {"full_path": "acme"}, "default_branch": "trunk"},
               {"id": 7, "path": "shop", "namespace": {"full_path": "acme"}, "default_branch": "main", "tag_list": ["deploy", "web"], "ssh_url_to_repo": "ssh-of-shop", "http_url_to_repo": "https-of-shop"}]
            api/v4/projects/7/repository/branches.json: *branches
            api/v4/projects/7/repository/branches/main.json: &main '{"name": "main", "commit": {"id": "0123456789abcdef"}}'
            api/v4/projects/8/repository/branches/trunk.json: &trunk '{"name": "trunk", "commit": {"id": "33333"}}'
      - &shop-and-till {name: generated, eventually: {resources: [*done, *two, *shop, *till]}}
    insert: &over-https
      generated:
        - &choose-https {name: choose-https, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.cloneProtocol = "https"'}}
        - &chosen {name: chosen, eventually: {resources: [{ref: Application/repos-shop-main, path: .metadata.annotations.got, matches: '^acme https-of-shop '}]}}
  - name: gitea
    summary: Gitea is asked for an owner's repositories.
    features: [set-scm-gitea]
    patches:
      install:
        - ref: ApplicationSet/repos
          merge: {spec: {generators: [{scmProvider: {gitea: {api: "scenario://web", owner: acme, allBranches: true, tokenRef: *token}}}]}}
    steps:
      - name: provider
        commit:
          repo: web
          password: repos-k3y
          files:
            api/v1/version.json: '{"version": "1.22.0"}'
            api/v1/orgs/acme/repos.json: '[{"id": 7, "name": "shop", "default_branch": "main", "ssh_url": "ssh-of-shop"}]'
            api/v1/repos/acme/shop/labels.json: '[{"name": "deploy"}, {"name": "web"}]'
            api/v1/repos/acme/shop/branches.json: *branches
      - *shop-and-cart
  - name: gitea-defaults
    summary: By default only the default branch counts there too. Its URL for HTTPS can be chosen.
    features: [set-scm-gitea, set-scm-clone-protocol]
    patches:
      install:
        - ref: ApplicationSet/repos
          merge: {spec: {generators: [{scmProvider: {gitea: {api: "scenario://web", owner: acme, tokenRef: *token}}}]}}
    steps:
      - name: provider
        commit:
          repo: web
          password: repos-k3y
          files:
            api/v1/version.json: '{"version": "1.22.0"}'
            api/v1/orgs/acme/repos.json: |
              [{"id": 7, "name": "shop", "default_branch": "main", "ssh_url": "ssh-of-shop", "html_url": "https-of-shop"}, {"id": 8, "name": "till", "default_branch": "trunk"}]
            api/v1/repos/acme/till/labels.json: '[]'
            api/v1/repos/acme/till/branches/trunk.json: *trunk
            api/v1/repos/acme/shop/labels.json: '[{"name": "deploy"}, {"name": "web"}]'
            api/v1/repos/acme/shop/branches.json: *branches
            api/v1/repos/acme/shop/branches/main.json: *main
      - *shop-and-till
    insert: *over-https
  - name: bitbucket-server
    summary: Bitbucket Server is asked for a project's repositories and branches, page by page, with a user and a password. Its URL for HTTPS can be chosen.
    features: [set-scm-bitbucket-server, set-scm-clone-protocol]
    patches:
      install:
        - ref: ApplicationSet/repos
          merge:
            spec:
              generators:
                - scmProvider:
                    bitbucketServer: {api: "scenario://web", project: acme, allBranches: true, basicAuth: {username: ada, passwordRef: *token}}
    steps:
      - name: provider
        commit:
          repo: web
          # This is ada:repos-k3y as basic authentication writes it, so no other user gets in.
          password: YWRhOnJlcG9zLWszeQ==
          files: &server-pages
            # A repository without a default branch is passed over.
            rest/api/1.0/projects/acme/repos.json: '{"isLastPage": false, "nextPageStart": 1, "values": [{"id": 6, "name": "empty", "project": {"key": "acme"}, "links": {}}]}'
            rest/api/1.0/projects/acme/repos.json?start=1: |
              {"isLastPage": true, "values": [{"id": 7, "name": "shop", "project": {"key": "acme"}, "links": {"clone": [{"name": "ssh", "href": "ssh-of-shop"}, {"name": "http", "href": "https-of-shop"}]}}]}
            rest/api/1.0/projects/acme/repos/shop/branches/default.json: '{"displayId": "main", "latestCommit": "0123456789abcdef"}'
            rest/api/1.0/projects/acme/repos/shop/branches.json: '{"isLastPage": false, "nextPageStart": 1, "values": [{"displayId": "main", "latestCommit": "0123456789abcdef"}]}'
            rest/api/1.0/projects/acme/repos/shop/branches.json?start=1: '{"isLastPage": true, "values": [{"displayId": "Feat/Cart", "latestCommit": "2222222222"}]}'
      - name: generated
        eventually:
          resources: [*done, *two, *cart, &unlabelled {<<: *shop, equals: 'acme ssh-of-shop main 0123456789abcdef 01234567 0123456 '}]
    insert:
      generated:
        - *choose-https
        - *chosen
        - {name: default-branch, edit: {ref: ApplicationSet/repos, jq: 'del(.spec.generators[0].scmProvider.bitbucketServer.allBranches)'}}
        - {name: only-that, eventually: {resources: [*one, {ref: Application/repos-shop-main}]}}
  - name: bitbucket-server-token
    summary: Or with a token, which wins if there are both.
    features: [set-scm-bitbucket-token, set-scm-bitbucket-server]
    patches:
      install:
        - ref: ApplicationSet/repos
          merge: {spec: {generators: [{scmProvider: {bitbucketServer: {api: "scenario://web", project: acme, bearerToken: {tokenRef: *token}}}}]}}
          jq: '.spec.generators[0].scmProvider.bitbucketServer.basicAuth = {username: "ada", passwordRef: {secretName: "repos-token", key: "token"}}'
    steps:
      - {name: provider, commit: {repo: web, password: repos-k3y, files: *server-pages}}
      - {name: generated, eventually: {resources: [*done, *one, *unlabelled]}}
    insert:
      generated:
        - {name: all-branches, edit: {ref: ApplicationSet/repos, jq: '.spec.generators[0].scmProvider.bitbucketServer.allBranches = true'}}
        - {name: each-branch, eventually: {resources: [*two, *cart]}}
  - name: no-token
    summary: No provider gets a token that the generator does not name.
    control: true
    features: [set-scm-provider, set-scm-repository-id, set-scm-gitlab, set-scm-gitea, set-scm-bitbucket-server, set-scm-bitbucket-token]
    patches:
      install: [{ref: ApplicationSet/repos, jq: 'del(.spec.generators[0].scmProvider.github.tokenRef)'}]
    steps:
      - name: generated
        eventually:
          resources: [*none, &error {ref: ApplicationSet/repos, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: "401"}]
  - name: provider-not-allowed
    summary: With a list of allowed providers, any other of any kind is refused, also for pull requests. The whole URL must match, with its protocol.
    features: [set-scm-allowed-providers]
    # The URLs that the sets take from this list have no host, and their Secret is missing, so they ask nobody.
    settings: {params: {applicationsetcontroller.allowed.scm.providers: "http://127.0.0.1:1/,https:///listed/"}}
    steps:
      - {name: generated, eventually: {resources: [*none, {<<: *error, matches: "(?i)scm provider.* not allowed"}]}}
    insert:
      generated:
        - &to-pulls {name: to-pulls, edit: {ref: ApplicationSet/repos, merge: {spec: {generators: [{pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop}}}]}}}}
        - {name: refused, eventually: {resources: [{<<: *error, matches: "(?i)pull request.*scm provider.* not allowed"}]}}
        - &each-provider
          name: each-provider
          apply:
            manifests:
              - &set
                apiVersion: argoproj.io/v1alpha1
                kind: ApplicationSet
                metadata: {name: repos-gitlab, labels: &each {provider: each}}
                spec: {template: &never {metadata: {name: repos-never}, spec: {source: {path: app}}}, generators: [{scmProvider: {gitlab: {api: "scenario://web", group: acme, tokenRef: *token}}}]}
              - <<: *set
                metadata: {name: repos-gitea, labels: *each}
                spec: {template: *never, generators: [{scmProvider: {gitea: {api: "scenario://web", owner: acme, tokenRef: *token}}}]}
              - <<: *set
                metadata: {name: repos-server, labels: *each}
                spec: {template: *never, generators: [{scmProvider: {bitbucketServer: {api: "scenario://web", project: acme, basicAuth: {username: ada, passwordRef: *token}}}}]}
              - <<: *set
                metadata: {name: repos-azure, labels: *each}
                spec: {template: *never, generators: [{scmProvider: {azureDevOps: {api: "scenario://web", organization: acme, teamProject: retail, accessTokenRef: *token}}}]}
              - <<: *set
                metadata: {name: repos-github-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop, tokenRef: *token}}}]}
              - <<: *set
                metadata: {name: repos-gitlab-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {gitlab: {api: "scenario://web", project: "7", tokenRef: *token}}}]}
              - <<: *set
                metadata: {name: repos-gitea-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {gitea: {api: "scenario://web", owner: acme, repo: shop, tokenRef: *token}}}]}
              - <<: *set
                metadata: {name: repos-server-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {bitbucketServer: {api: "scenario://web", project: acme, repo: shop, basicAuth: {username: ada, passwordRef: *token}}}}]}
              - <<: *set
                metadata: {name: repos-cloud-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {bitbucket: {api: "scenario://web", owner: acme, repo: shop, basicAuth: {username: ada, passwordRef: *token}}}}]}
              - <<: *set
                metadata: {name: repos-azure-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {azuredevops: {api: "scenario://web", organization: acme, project: retail, repo: shop, tokenRef: *token}}}]}
        - name: near-the-list
          apply:
            manifests:
              - <<: *set
                metadata: {name: repos-protocol, labels: *each}
                spec: {template: *never, generators: [{scmProvider: {gitea: &listed {api: "http:///listed/", owner: acme, tokenRef: {secretName: missing, key: none}}}}]}
              - <<: *set
                metadata: {name: repos-longer, labels: *each}
                spec: {template: *never, generators: [{scmProvider: {gitea: {<<: *listed, api: "https:///listed/more"}}}]}
              - <<: *set
                metadata: {name: repos-listed}
                spec: {template: *never, generators: [{scmProvider: {gitea: {<<: *listed, api: "https:///listed/"}}}]}
              - <<: *set
                metadata: {name: repos-listed-pulls}
                spec: {template: *never, generators: [{pullRequest: {gitea: {<<: *listed, api: "https:///listed/", repo: shop}}}]}
              - <<: *set
                metadata: {name: repos-no-url}
                spec: {template: *never, generators: [{scmProvider: {cloneProtocol: ssh}}]}
        - name: each-judged
          eventually:
            resources:
              - {ref: ApplicationSet, selector: provider=each, count: 12}
              - &each-error {ref: ApplicationSet, selector: provider=each, path: '[.status.conditions[].message] | join(" ")', matches: not allowed}
              - {<<: *error, ref: ApplicationSet/repos-listed, matches: error fetching secret}
              - {<<: *error, ref: ApplicationSet/repos-listed-pulls, matches: error fetching secret}
              - {<<: *error, ref: ApplicationSet/repos-no-url, matches: no SCM provider implementation}
  - name: providers-disabled
    summary: The generator can be turned off, and that for pull requests with it.
    features: [set-scm-disabled]
    settings: {params: {applicationsetcontroller.enable.scm.providers: "false"}}
    steps:
      - {name: generated, eventually: {resources: [*none, {<<: *error, matches: "(?i)scm providers are disabled"}]}}
    insert:
      generated:
        - *to-pulls
        - {name: refused, eventually: {resources: [{<<: *error, matches: "(?i)pull request.*scm providers are disabled"}]}}
        - *each-provider
        - {name: each-refused, eventually: {resources: [{ref: ApplicationSet, selector: provider=each, count: 10}, {<<: *each-error, matches: "(?i)scm providers are disabled"}]}}
  - name: strict-tokens
    summary: In strict mode, the Secret of any provider's token or password must be labelled for this use, and not for another.
    features: [set-scm-strict-tokens]
    settings: {params: {applicationsetcontroller.enable.tokenref.strict.mode: "true"}}
    steps:
      - {name: generated, eventually: {resources: [*none, {<<: *error, matches: scm-creds}]}}
    insert:
      generated:
        - {name: mislabel, commit: {patch: {ref: Secret/repos-token, merge: {metadata: {labels: {argocd.argoproj.io/secret-type: other-creds}}}}}}
        - {name: mislabelled, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - *each-provider
        - name: bearer-tokens
          apply:
            manifests:
              - <<: *set
                metadata: {name: repos-server-token, labels: *each}
                spec: {template: *never, generators: [{scmProvider: {bitbucketServer: {api: "scenario://web", project: acme, bearerToken: {tokenRef: *token}}}}]}
              - <<: *set
                metadata: {name: repos-server-token-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {bitbucketServer: {api: "scenario://web", project: acme, repo: shop, bearerToken: {tokenRef: *token}}}}]}
              - <<: *set
                metadata: {name: repos-cloud-token-pulls, labels: *each}
                spec: {template: *never, generators: [{pullRequest: {bitbucket: {api: "scenario://web", owner: acme, repo: shop, bearerToken: {tokenRef: *token}}}}]}
        - {name: each-refused, eventually: {resources: [{ref: ApplicationSet, selector: provider=each, count: 13}, {<<: *each-error, matches: scm-creds}]}}
        - {name: label, commit: {patch: {ref: Secret/repos-token, merge: {metadata: {labels: {argocd.argoproj.io/secret-type: scm-creds}}}}}}
        - {name: labelled, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: try-again, edit: {ref: ApplicationSet/repos, merge: {spec: {template: {metadata: {labels: {tried: again}}}}}}}
        - {name: accepted, eventually: {resources: [*two, *shop]}}
