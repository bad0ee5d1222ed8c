apiVersion: argocd-conformance/v1
kind: Scenario
name: set-pull-requests
summary: A pull request generator gives one Application for each open pull request.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
# Fixed pages play each provider's API, with only the fields that Argo CD reads.
steps:
  - name: provider
    commit:
      repo: web
      password: pulls-k3y
      files:
        api/v3/repos/acme/shop/pulls.json?state=all: '[]'
        api/v3/repos/acme/shop/pulls.json: |
          [{"number": 1, "title": "feat: cart", "user": {"login": "ada"}, "labels": [{"name": "preview"}, {"name": "ready"}],
            "head": {"ref": "Feat/New_Cart", "sha": "0123456789abcdef"}, "base": {"ref": "release/1.0"}},
           {"number": 2, "title": "fix: tax", "user": {"login": "bob"}, "labels": [{"name": "preview"}, {"name": "not-ready"}],
            "head": {"ref": "_fix-tax", "sha": "2222222222"}, "base": {"ref": "Next_Up_"}},
           {"number": 3, "title": "feat: logo", "user": {"login": "bob"}, "labels": [], "draft": true,
            "head": {"ref": "Feat/Logo", "sha": "3333333333"}, "base": {"ref": "main"}}]
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        # The login is ada:pulls-k3y as basic authentication writes it. A server with that password lets no other user in.
        - {apiVersion: v1, kind: Secret, metadata: {name: pulls-token, namespace: argocd}, stringData: {access: pulls-k3y, token: wrong-k3y, login: &login YWRhOnB1bGxzLWszeQ==}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: pulls, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            goTemplate: true
            generators:
              - pullRequest:
                  github: {api: "scenario://web", owner: acme, repo: shop, tokenRef: &token {secretName: pulls-token, key: access}}
            template:
              metadata: {name: 'pulls-{{.number}}', annotations: {got: '{{.branch}} {{.target_branch}} {{.head_sha}}{{with .values}} {{.note}}{{end}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/pulls, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - &three {ref: Application.argoproj.io, count: 3}
        - &first {ref: Application/pulls-1, path: .metadata.annotations.got, equals: Feat/New_Cart release/1.0 0123456789abcdef}
variants:
  - name: github
    summary: Each parameter is passed, except the labels in the plain syntax. A slug is cut to 50 characters, a short hash stays whole, and a closed pull request loses its Application.
    features: [set-pull-requests]
    patches:
      install:
        - ref: ApplicationSet/pulls
          merge: {spec: {template: {metadata: {annotations: {more: '{{.branch_slug}} {{.target_branch_slug}} {{.head_short_sha}} {{.head_short_sha_7}} {{.labels}}'}}}}}
    insert:
      generated:
        - name: derived
          eventually:
            resources:
              - {ref: Application/pulls-1, path: .metadata.annotations.more, equals: 'feat-new-cart release-1-0 01234567 0123456 [preview ready]'}
              - {ref: Application/pulls-2, path: .metadata.annotations.more, matches: '^fix-tax next-up '}
        - &close
          name: close-and-open
          commit:
            repo: web
            files:
              api/v3/repos/acme/shop/pulls.json: |
                [{"number": 4, "title": "long", "user": {"login": "ada"}, "labels": [{"name": "preview"}],
                  "head": {"ref": "a123456789b123456789c123456789d123456789e123456789f123456789", "sha": "44444"},
                  "base": {"ref": "U123456789v123456789w123456789x123456789y123456789z123456789"}}]
        - name: followed
          eventually:
            resources:
              - &one {ref: Application.argoproj.io, count: 1}
              - &long {ref: Application/pulls-4, path: .metadata.annotations.more, matches: '^a1.*e123456789 u1.*y123456789 44444 44444 '}
        - name: plain-syntax
          edit:
            ref: ApplicationSet/pulls
            merge:
              spec:
                goTemplate: false
                template:
                  metadata:
                    name: 'pulls-{{number}}'
                    annotations: {got: null, more: '{{branch_slug}} {{target_branch_slug}} {{head_short_sha}} {{head_short_sha_7}} {{labels}}'}
        - {name: no-labels, eventually: {resources: [*long, {<<: *long, matches: ' {{labels}}$'}]}}
  - name: no-options
    summary: Every pull request counts, and there are no values.
    control: true
    features: [set-pull-request-labels, set-pull-request-filters, set-pull-request-title-filter, set-pull-request-values]
  - name: author
    summary: The author and the title are parameters.
    features: [set-pull-request-author]
    patches:
      install: [{ref: ApplicationSet/pulls, merge: {spec: {template: {metadata: {annotations: {got: '{{.author}} {{.title}}'}}}}}}]
    steps:
      - {name: generated, eventually: {resources: [{<<: *first, equals: 'ada feat: cart'}]}}
  - name: labels
    summary: A pull request needs all the labels, and loses its Application with one of them.
    features: [set-pull-request-labels]
    patches:
      install: [{ref: ApplicationSet/pulls, jq: '.spec.generators[0].pullRequest.github.labels = ["preview", "ready"]'}]
    steps: [&only-first {name: generated, eventually: {resources: [*done, *one, *first]}}]
    insert:
      generated:
        - {name: unlabel, commit: {repo: web, files: {api/v3/repos/acme/shop/pulls.json: '[{"number": 1, "labels": [{"name": "ready"}]}]'}}}
        - {name: removed, eventually: {resources: [{ref: Application.argoproj.io, count: 0}]}}
  - name: filters
    summary: A pull request must meet all the conditions of any one filter, in the same case, and have the labels too.
    features: [set-pull-request-filters]
    patches:
      install:
        - ref: ApplicationSet/pulls
          jq: '.spec.generators[0].pullRequest.filters = [{branchMatch: "^Feat", targetBranchMatch: "lease/[0-9]"}, {branchMatch: "tax$"}]'
    steps:
      - {name: generated, eventually: {resources: [*done, {ref: Application.argoproj.io, count: 2}, *first, {ref: Application/pulls-2}]}}
    insert:
      generated:
        - name: overlap-and-label
          edit:
            ref: ApplicationSet/pulls
            jq: '.spec.generators[0].pullRequest |= (.github.labels = ["preview"] | .filters = [{branchMatch: "^Feat"}, {branchMatch: "Cart"}, {branchMatch: "TAX"}, {targetBranchMatch: "next"}])'
        - {name: once, eventually: {resources: [*done, *one, *first]}}
  - name: title-filter
    summary: A filter can match the title, alone or together with a branch.
    features: [set-pull-request-title-filter]
    patches:
      install: [{ref: ApplicationSet/pulls, jq: '.spec.generators[0].pullRequest.filters = [{titleMatch: "cart$"}, {titleMatch: "^fix", branchMatch: "Logo"}, {titleMatch: "^feat", targetBranchMatch: "Next"}, {titleMatch: "^FIX"}]'}]
    steps: [*only-first]
  - name: values
    summary: A value may use the parameters, and is known only with its prefix, in both syntaxes.
    features: [set-pull-request-values]
    patches:
      install:
        - ref: ApplicationSet/pulls
          merge: &show-note {spec: {template: {metadata: {annotations: {got: '{{.values.note}}'}}}}}
          jq: |
            .spec.generators[0].pullRequest.values.note =
              "{{.number}} {{.title}} by {{.author}} {{.branch}} {{.branch_slug}} {{.target_branch}} {{.target_branch_slug}} {{.head_sha}} {{.head_short_sha}} {{.head_short_sha_7}}"
            | .spec.generators[0].pullRequest.values.branch = "fixed"
            | .spec.template.metadata.annotations.bare = "{{.values.branch}} {{.branch}} {{.note}}"
    steps:
      - name: generated
        eventually:
          resources:
            - &all {<<: *first, equals: '1 feat: cart by ada Feat/New_Cart feat-new-cart release/1.0 release-1-0 0123456789abcdef 01234567 0123456'}
            - &bare {<<: *first, path: .metadata.annotations.bare, equals: fixed Feat/New_Cart <no value>}
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/pulls
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'pulls-{{number}}', annotations: {plain: '{{values.note}}', got: null}}}}}
            jq: '(.spec.generators[0].pullRequest.values.note, .spec.template.metadata.annotations.bare) |= gsub("{{[.]"; "{{")'
        - {name: generated-again, eventually: {resources: [{<<: *all, path: .metadata.annotations.plain}, {<<: *bare, equals: 'fixed Feat/New_Cart {{note}}'}]}}
  - name: labels-in-values
    summary: In a Go template, it may use the labels too.
    features: [set-pull-request-values]
    patches:
      install: [{ref: ApplicationSet/pulls, merge: *show-note, jq: '.spec.generators[0].pullRequest.values.note = "{{.labels}}"'}]
    steps:
      - {name: generated, eventually: {resources: [*three]}}
    insert:
      generated: [{name: written, eventually: {within: 10s, resources: [{<<: *first, equals: '[preview ready]'}]}}]
    known:
      - cause: defect
        argocd: ">=3.0.0 <3.2.0"
        failsAt: written
        matching: {resources: [{<<: *first, equals: <no value>}]}
        symptom: The values are filled in before the labels become a parameter.
        advice: Upgrade to 3.2.0 or later, or use the labels in the template itself.
  - name: polling
    summary: With requeueAfterSeconds, a change is found without a refresh.
    features: [set-pull-request-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install: [{ref: ApplicationSet/pulls, jq: '.spec.generators[0].pullRequest.requeueAfterSeconds = 1'}]
    insert:
      generated:
        - &settled {name: settled, consistently: {comparisons: 1, resources: [*three]}}
        - *close
        - &found {name: followed, eventually: {within: 60s, resources: [*one, {ref: Application/pulls-4}]}}
  - name: polling-in-matrix
    summary: So it is inside a matrix.
    features: [set-pull-request-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install: [{ref: ApplicationSet/pulls, jq: '.spec.generators[0] |= {matrix: {generators: [(.pullRequest.requeueAfterSeconds = 1), {list: {elements: [{size: "small"}]}}]}}'}]
    insert:
      generated: [*settled, *close, *found]
  - name: slow-polling
    summary: By default it is not found for a long time.
    control: true
    features: [set-pull-request-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    insert:
      generated: [*settled, *close, {name: not-yet, consistently: {comparisons: 2, resources: [*three]}}]
  - name: repository-gone
    summary: A repository that is not found is an error, and the Applications stay.
    control: true
    features: [set-pull-requests, set-pull-request-not-found, set-pull-request-author]
    insert:
      generated:
        - &rename {name: rename, commit: {repo: web, remove: [api], files: {moved: ""}}}
        - name: reported
          eventually:
            resources: [*three, &error {ref: ApplicationSet/pulls, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: "404"}]
  - name: continue-when-gone
    summary: With continueOnRepoNotFoundError, it counts as having no pull requests. Being refused is still an error.
    features: [set-pull-request-not-found]
    patches:
      install: [{ref: ApplicationSet/pulls, jq: '.spec.generators[0].pullRequest.continueOnRepoNotFoundError = true'}]
    insert:
      generated:
        - *rename
        - {name: emptied, eventually: {resources: [*done, {ref: Application.argoproj.io, count: 0}]}}
        - {name: drop-token, edit: {ref: ApplicationSet/pulls, jq: 'del(.spec.generators[0].pullRequest.github.tokenRef)'}}
        - {name: refused, eventually: {resources: [{<<: *error, matches: "401"}]}}
  - name: gitlab
    summary: GitLab is asked for the merge requests with the given state and labels.
    features: [set-pull-requests-gitlab]
    patches:
      install:
        - ref: ApplicationSet/pulls
          merge:
            spec:
              generators:
                - pullRequest:
                    gitlab: {api: "scenario://web", project: "7", labels: [preview, ready], pullRequestState: opened, tokenRef: *token}
    steps:
      - name: provider
        commit:
          repo: web
          password: pulls-k3y
          files:
            api/v4/projects/7/merge_requests.json: '[]'
            api/v4/projects/7/merge_requests.json?labels=preview,ready&state=opened: |
              [{"id": 92, "iid": 2, "author": {}, "draft": true},
               {"id": 91, "iid": 1, "author": {}, "source_branch": "Feat/New_Cart", "target_branch": "release/1.0", "sha": "0123456789abcdef"}]
      - &both {name: generated, eventually: {resources: [*done, {ref: Application.argoproj.io, count: 2}, *first]}}
  - name: gitea
    summary: Gitea is asked for the open pull requests.
    features: [set-pull-requests-gitea]
    patches:
      install:
        - &use-gitea
          ref: ApplicationSet/pulls
          merge: {spec: {generators: [{pullRequest: {gitea: {api: "scenario://web", owner: acme, repo: shop, tokenRef: *token}}}]}}
    steps:
      - &gitea
        name: provider
        commit:
          repo: web
          password: pulls-k3y
          files:
            api/v1/version.json: '{"version": "1.22.0"}'
            api/v1/repos/acme/shop/pulls.json: '[]'
            api/v1/repos/acme/shop/pulls.json?state=open: |
              [{"number": 1, "user": {}, "labels": [{"name": "preview"}, {"name": "ready"}, {"name": "small"}], "head": {"ref": "Feat/New_Cart", "sha": "0123456789abcdef"}, "base": {"ref": "release/1.0"}},
               {"number": 2, "user": {}, "draft": true, "labels": [{"name": "preview"}, {"name": "not-ready"}], "head": {"ref": "fix-tax", "sha": "2222222222"}, "base": {"ref": "main"}}]
      - *both
  - name: gitea-labels
    summary: Only those with all the labels count.
    features: [set-pull-requests-gitea-labels]
    patches:
      install: [*use-gitea, {ref: ApplicationSet/pulls, jq: '.spec.generators[0].pullRequest.gitea.labels = ["preview", "ready"]'}]
    steps: [*gitea, *only-first]
  - name: gitea-unlabelled
    summary: Without labels, all of them count.
    control: true
    features: [set-pull-requests-gitea-labels]
    patches: {install: [*use-gitea]}
    steps: [*gitea, *both]
  - name: bitbucket-server
    summary: Bitbucket Server is asked for the open ones with a user and a password, page by page.
    features: [set-pull-requests-bitbucket-server]
    patches:
      install:
        - ref: ApplicationSet/pulls
          merge:
            spec:
              generators:
                - pullRequest:
                    bitbucketServer: {api: "scenario://web", project: acme, repo: shop, basicAuth: {username: ada, passwordRef: *token}}
    steps:
      - name: provider
        commit:
          repo: web
          password: *login
          files: &server-pages
            rest/api/1.0/projects/acme/repos/shop/pull-requests.json?state=ALL: '{"isLastPage": true, "values": []}'
            rest/api/1.0/projects/acme/repos/shop/pull-requests.json: |
              {"isLastPage": false, "nextPageStart": 1,
               "values": [{"id": 2, "author": {"user": {}}, "fromRef": {"displayId": "fix-tax", "latestCommit": "2222222222"}, "toRef": {"displayId": "main"}}]}
            rest/api/1.0/projects/acme/repos/shop/pull-requests.json?start=1: |
              {"isLastPage": true,
               "values": [{"id": 1, "author": {"user": {}}, "fromRef": {"displayId": "Feat/New_Cart", "latestCommit": "0123456789abcdef"}, "toRef": {"displayId": "release/1.0"}}]}
      - *both
  - name: bitbucket-server-token
    summary: Or with a token, which wins if there are both, and with a URL that already ends in /rest.
    features: [set-pull-requests-bitbucket-token, set-pull-requests-bitbucket-server]
    patches:
      install:
        - ref: ApplicationSet/pulls
          merge: {spec: {generators: [{pullRequest: {bitbucketServer: {api: "scenario://web/rest", project: acme, repo: shop, bearerToken: {tokenRef: *token}}}}]}}
          jq: '.spec.generators[0].pullRequest.bitbucketServer.basicAuth = {username: "ada", passwordRef: {secretName: "pulls-token", key: "token"}}'
    steps: [{name: provider, commit: {repo: web, password: pulls-k3y, files: *server-pages}}, *both]
  - name: bitbucket-cloud
    summary: Bitbucket Cloud is asked page by page, with a password or with a token, which wins if there are both.
    features: [set-pull-requests-bitbucket-cloud]
    patches:
      install:
        - ref: ApplicationSet/pulls
          merge:
            spec:
              generators:
                - pullRequest: {bitbucket: {api: "scenario://web", owner: acme, repo: shop, basicAuth: {username: ada, passwordRef: *token}}}
                - pullRequest: {bitbucket: {api: "scenario://web", owner: acme, repo: till, bearerToken: {tokenRef: {secretName: pulls-token, key: login}}, basicAuth: {username: ada, passwordRef: {secretName: missing, key: none}}}}
    steps:
      - name: provider
        commit:
          repo: web
          password: *login
          files:
            repositories/acme/shop/pullrequests.json: |
              {"values": [{"id": 1, "source": {"branch": {"name": "Feat/New_Cart"}, "commit": {"hash": "0123456789abcdef"}}, "destination": {"branch": {"name": "release/1.0"}}}]}
            repositories/acme/till/pullrequests.json: |
              {"next": "scenario://web/repositories/acme/till/pullrequests?page=2", "values": [{"id": 2, "source": {"branch": {"name": "fix-tax"}, "commit": {"hash": "2222222222"}}}]}
            repositories/acme/till/pullrequests.json?page=2: '{"values": [{"id": 3}]}'
      - {name: generated, eventually: {resources: [*done, *three, {ref: Application/pulls-1, path: .metadata.annotations.got, matches: '^Feat/New_Cart .* 0123456789abcdef$'}]}}
  - name: no-token
    summary: No provider gets a token that the generator does not name.
    control: true
    features: [set-pull-requests-gitlab, set-pull-requests-gitea, set-pull-requests-bitbucket-server, set-pull-requests-bitbucket-token, set-pull-requests-bitbucket-cloud]
    patches:
      install: [{ref: ApplicationSet/pulls, jq: 'del(.spec.generators[0].pullRequest.github.tokenRef)'}]
    steps:
      - {name: generated, eventually: {resources: [{<<: *error, matches: "401"}, {ref: Application.argoproj.io, count: 0}]}}
