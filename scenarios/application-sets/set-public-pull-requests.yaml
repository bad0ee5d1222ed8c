apiVersion: argocd-conformance/v1
kind: Scenario
name: set-public-pull-requests
summary: Each provider's public pull requests need no token, and give the same parameters.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: provider
    commit:
      repo: web
      files:
        api/v3/repos/acme/shop/pulls.json: &pull |
          [{"number": 1, "title": "Cart", "user": {"login": "ada"}, "labels": [{"name": "a"}, {"name": "b"}], "head": {"ref": "cart", "sha": "1"}, "base": {"ref": "main"}}]
        api/v1/version.json: '{"version": "1.22.0"}'
        api/v1/repos/acme/shop/pulls.json: *pull
        api/v4/projects/7/merge_requests.json: '[{"id": 91, "iid": 1, "title": "Cart", "author": {"username": "ada"}, "labels": ["a", "b"], "source_branch": "cart", "target_branch": "main"}]'
        api/v4/projects/7/merge_requests.json?state=opened: '[]'
        api/v4/projects/7/merge_requests.json?state=closed: '[{"id": 92, "iid": 2, "author": {}}]'
        api/v4/projects/7/merge_requests.json?state=merged: '[{"id": 93, "iid": 3, "author": {}}]'
        api/v4/projects/7/merge_requests.json?state=locked: '[{"id": 94, "iid": 4, "author": {}}]'
        api/v4/projects/7/merge_requests.json?labels=a: '[{"id": 95, "iid": 5, "author": {}}]'
        rest/api/1.0/projects/acme/repos/shop/pull-requests.json: |
          {"isLastPage": true, "values": [{"id": 1, "title": "Cart", "author": {"user": {"name": "ada"}}, "fromRef": {"displayId": "cart"}, "toRef": {"displayId": "main"}}]}
        repositories/acme/shop/pullrequests.json: |
          {"values": [{"id": 1, "title": "Cart", "author": {"nickname": "ada"}, "source": {"branch": {"name": "cart"}}, "destination": {"branch": {"name": "main"}}}, {"id": 2, "destination": {"branch": {"name": "next"}}}]}
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: public-pulls}
          spec:
            goTemplate: true
            generators:
              - pullRequest: {github: &shop {api: "scenario://web", owner: acme, repo: shop}, values: {at: github}}
              - pullRequest: {gitea: *shop, values: {at: gitea}}
              - pullRequest: {gitlab: {api: "scenario://web", project: "7"}, values: {at: gitlab}}
              - pullRequest: {bitbucketServer: {api: "scenario://web", project: acme, repo: shop}, values: {at: server}}
              - pullRequest: {bitbucket: *shop, values: {at: cloud}}
            template:
              metadata: {name: 'public-pulls-{{.values.at}}-{{.number}}', annotations: {got: '{{.title}} {{.author}} {{.labels}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - {ref: Application/public-pulls-github-1, path: &got .metadata.annotations.got, equals: 'Cart ada [a b]'}
        - {ref: Application/public-pulls-gitea-1, path: *got, equals: 'Cart ada [a b]'}
        - {ref: Application/public-pulls-gitlab-1, path: *got, equals: 'Cart ada [a b]'}
        - {ref: Application/public-pulls-server-1, path: *got, equals: 'Cart ada []'}
        - {ref: Application/public-pulls-cloud-1, path: *got, equals: 'Cart ada []'}
variants:
  - name: parameters
    summary: All have a title and an author, and all but Bitbucket have labels. GitLab is asked for no state unless one is given.
    features:
      [set-pull-request-author, set-pull-request-values, set-pull-requests, set-pull-requests-gitlab, set-pull-requests-gitea,
       set-pull-requests-bitbucket-server, set-pull-requests-bitbucket-cloud]
    insert:
      generated:
        - name: by-state
          edit: {ref: ApplicationSet/public-pulls, jq: '.spec.generators |= [.[2] | .pullRequest.gitlab.pullRequestState = ("closed", "merged", "locked")] + [.[2] | .pullRequest.gitlab.labels = ["a"]]'}
        - name: each-state
          eventually:
            resources: [{ref: Application.argoproj.io, count: 4}, {ref: Application.argoproj.io, path: .metadata.name, matches: 'gitlab-[2-5]$'}]
  - name: continue-when-gone
    summary: With continueOnRepoNotFoundError, a repository that one of them does not find has no pull requests, also in a matrix.
    features: [set-pull-request-not-found]
    insert:
      generated:
        - name: look-elsewhere
          edit:
            ref: ApplicationSet/public-pulls
            jq: |
              .spec.generators |= map({matrix: {generators: [
                {list: {elements: [{repo: "gone", id: "8"}, {repo: "shop", id: "7"}]}},
                (.pullRequest |= (.continueOnRepoNotFoundError = true | if .gitlab then .gitlab.project = "{{.id}}" else (.[] | objects | select(.repo)).repo = "{{.repo}}" end))]}})
              | .spec.template.metadata.annotations.got = "{{.repo}}"
        - name: continued
          eventually:
            resources: [{ref: Application.argoproj.io, count: 6}, {ref: Application.argoproj.io, path: *got, equals: shop}]
  - name: source-branch
    summary: A filter on the source branch works with each of them.
    features: [set-pull-request-filters, set-pull-request-values, set-pull-requests-bitbucket-server, set-pull-requests-bitbucket-cloud]
    insert:
      generated:
        - {name: by-target-name, edit: {ref: ApplicationSet/public-pulls, jq: '.spec.generators[].pullRequest.filters = [{branchMatch: "main"}]'}}
        - {name: dropped, eventually: {resources: [{ref: Application.argoproj.io, count: 0}]}}
        - {name: by-own-name, edit: {ref: ApplicationSet/public-pulls, jq: '.spec.generators[].pullRequest.filters = [{branchMatch: "^cart$"}]'}}
        - {name: kept, eventually: {resources: [{ref: Application.argoproj.io, count: 5}]}}
  - name: target-branch
    summary: A filter on the target branch works with each of them.
    features: [set-pull-request-filters, set-pull-request-values, set-pull-requests-bitbucket-cloud]
    patches:
      install: [{ref: ApplicationSet/public-pulls, jq: '.spec.generators[].pullRequest.filters = [{targetBranchMatch: "^main$"}]'}]
    insert:
      generated:
        - {name: filtered, eventually: {resources: [{ref: Application.argoproj.io, count: 5}]}}
        - {name: by-source-name, edit: {ref: ApplicationSet/public-pulls, jq: '.spec.generators[].pullRequest.filters = [{targetBranchMatch: "cart"}]'}}
        - {name: dropped, eventually: {resources: [{ref: Application.argoproj.io, count: 0}]}}
    known:
      - cause: defect
        argocd: ">=3.0.0 <3.1.0"
        failsAt: generated
        matching: {resources: [{ref: Application.argoproj.io, count: 4}]}
        symptom: A pull request on Bitbucket Cloud has no target branch, so the filter drops it.
        advice: Upgrade to 3.1.0 or later.
