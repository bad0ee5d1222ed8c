apiVersion: argocd-conformance/v1
kind: Scenario
name: set-azure-devops
summary: Azure DevOps gives Applications for a project's repositories, or for the pull requests of one.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
# Azure's client knows each call by a number, and first asks the service for its route.
steps:
  - name: provider
    commit:
      repo: web
      password: azure-k3y
      files: &pages
        acme/_apis.json: |
          {"count": 5, "value": [
            {"id": "fb93c0db-47ed-4a31-8c20-47552878fb44", "routeTemplate": "{project}/{repositoryId}/items", "area": "a", "resourceName": "r", "minVersion": "1.0", "maxVersion": "9.0", "releasedVersion": "9.0", "resourceVersion": 1},
            {"id": "e81700f7-3be2-46de-8624-2eb35882fcaa", "routeTemplate": "areas", "area": "a", "resourceName": "r", "minVersion": "1.0", "maxVersion": "9.0", "releasedVersion": "9.0", "resourceVersion": 1},
            {"id": "a5d28130-9cd2-40fa-9f08-902e7daa9efb", "routeTemplate": "{project}/pulls", "area": "a", "resourceName": "r", "minVersion": "1.0", "maxVersion": "9.0", "releasedVersion": "9.0", "resourceVersion": 1},
            {"id": "225f7195-f9c7-4d14-ab28-a83f7ff77e1f", "routeTemplate": "{project}/repos", "area": "a", "resourceName": "r", "minVersion": "1.0", "maxVersion": "9.0", "releasedVersion": "9.0", "resourceVersion": 1},
            {"id": "d5b216de-d8d5-4d32-ae76-51df755b16d3", "routeTemplate": "{project}/{repositoryId}/branches", "area": "a", "resourceName": "r", "minVersion": "1.0", "maxVersion": "9.0", "releasedVersion": "9.0", "resourceVersion": 1}]}
        acme/areas.json: '{"count": 0, "value": []}'
        acme/retail/repos.json: |
          {"count": 2, "value": [
            {"id": "00000000-0000-0000-0000-000000000006", "name": "empty", "remoteUrl": "url-of-empty"},
            {"id": "00000000-0000-0000-0000-000000000007", "name": "shop", "defaultBranch": "refs/heads/trunk", "remoteUrl": "url-of-shop"}]}
        acme/retail/shop/branches.json?name=trunk: '{"name": "trunk", "commit": {"commitId": "1111111111"}}'
        acme/retail/shop/branches.json: |
          {"count": 2, "value": [{"name": "trunk", "commit": {"commitId": "1111111111"}}, {"name": "cart", "commit": {"commitId": "2222222222"}}]}
        acme/retail/00000000-0000-0000-0000-000000000007/items.json?path=deploy&versionDescriptor.version=cart: '{}'
        acme/retail/pulls.json?searchCriteria.status=all: '{"count": 0, "value": []}'
        acme/retail/pulls.json: |
          {"count": 3, "value": [
            {"pullRequestId": 1, "repository": {"name": "shop"}, "labels": [{"name": "preview"}, {"name": "ready"}], "title": "Cart", "createdBy": {"uniqueName": "ada@example.com"},
             "sourceRefName": "refs/heads/cart", "targetRefName": "refs/heads/main", "lastMergeSourceCommit": {"commitId": "2222222222"}},
            {"pullRequestId": 2, "isDraft": true, "repository": {"name": "shop"}, "labels": [{"name": "preview"}, {"name": "not-ready"}], "title": "t", "createdBy": {"uniqueName": "u"},
             "sourceRefName": "refs/heads/tax", "targetRefName": "refs/heads/main", "lastMergeSourceCommit": {"commitId": "3333333333"}},
            {"pullRequestId": 3, "repository": {"name": "shop-till"}, "title": "t", "createdBy": {"uniqueName": "u"},
             "sourceRefName": "refs/heads/feat/other", "targetRefName": "refs/heads/release/1.0", "lastMergeSourceCommit": {"commitId": "4444444444"}}]}
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: azure-token, namespace: argocd}, stringData: {token: azure-k3y, other: wrong-k3y, empty: ""}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: azure, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            generators:
              - pullRequest:
                  azuredevops: {api: "scenario://web", organization: acme, project: retail, repo: shop, tokenRef: &token {secretName: azure-token, key: token}}
            template:
              metadata: {name: 'azure-{{branch}}', annotations: {got: '{{number}} {{target_branch}} {{head_sha}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/azure, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - &two {ref: Application.argoproj.io, count: 2}
        - &cart {ref: Application/azure-cart, path: .metadata.annotations.got, equals: 1 main 2222222222}
        - {ref: Application/azure-tax}
variants:
  - name: pull-requests
    summary: The pull requests of the named repository count, and with labels only those that have them all.
    features: [set-pull-requests-azure]
    insert:
      generated:
        - {name: by-labels, edit: {ref: ApplicationSet/azure, jq: '.spec.generators[0].pullRequest.azuredevops.labels = ["preview", "ready"]'}}
        - {name: labelled, eventually: {resources: [&one {ref: Application.argoproj.io, count: 1}, *cart]}}
        - {name: by-one-label, edit: {ref: ApplicationSet/azure, jq: '.spec.generators[0].pullRequest.azuredevops.labels = ["preview"]'}}
        - {name: among-others, eventually: {resources: [*two]}}
        - name: other-repository
          edit:
            ref: ApplicationSet/azure
            merge: {spec: {template: {metadata: {name: 'azure-{{number}}', annotations: {got: '{{branch}} {{target_branch}}'}}}}}
            jq: '.spec.generators[0].pullRequest.azuredevops |= (.repo = "shop-till" | del(.labels))'
        - {name: whole-names, eventually: {resources: [*one, {<<: *cart, ref: Application/azure-3, equals: feat/other release/1.0}]}}
    known:
      - cause: defect
        argocd: "<2.14.0"
        failsAt: generated
        matching: {resources: [*two, {<<: *cart, equals: "1  2222222222"}]}
        symptom: A pull request on Azure DevOps has no target branch.
        advice: Upgrade to 2.14 or later.
        link: https://github.com/argoproj/argo-cd/pull/19871
  - name: public
    summary: A public project needs no token, and the URL may end in a slash. The title, the author and the labels are parameters.
    features: [set-pull-requests-azure, set-pull-request-author]
    patches:
      install:
        - ref: ApplicationSet/azure
          merge: {spec: {goTemplate: true, template: {metadata: {name: 'azure-{{.branch}}', annotations: {got: '{{.title}} {{.author}} {{.labels}}'}}}}}
          jq: '.spec.generators[0].pullRequest.azuredevops |= (del(.tokenRef) | .api += "/")'
    steps:
      - {name: provider, commit: {repo: web, files: *pages}}
      - {name: generated, eventually: {resources: [*two, {<<: *cart, equals: 'Cart ada [preview ready]'}]}}
  - name: repositories
    summary: A repository gives its default branch, and with allBranches every branch. It has no labels, and a filter can ask for a path.
    features: [set-scm-azure, set-scm-filters]
    patches:
      install:
        - ref: ApplicationSet/azure
          merge:
            spec:
              generators: [{scmProvider: {azureDevOps: {api: "scenario://web", organization: acme, teamProject: retail, accessTokenRef: *token}}}]
              template: {metadata: {annotations: {got: '{{organization}} {{repository}} {{url}} {{sha}}{{labels}}'}}}
    steps:
      - name: generated
        eventually:
          resources: [*done, *one, {ref: Application/azure-trunk, path: .metadata.annotations.got, equals: acme shop url-of-shop 1111111111}]
    insert:
      generated:
        - {name: all-branches, edit: {ref: ApplicationSet/azure, jq: '.spec.generators[0].scmProvider.azureDevOps.allBranches = true'}}
        - {name: each-branch, eventually: {resources: [*two, {<<: *cart, equals: acme shop url-of-shop 2222222222}]}}
        - {name: by-path, edit: {ref: ApplicationSet/azure, jq: '.spec.generators[0].scmProvider.filters = [{branchMatch: "cart", pathsExist: ["deploy"]}]'}}
        - {name: has-path, eventually: {resources: [*one, {ref: Application/azure-cart}]}}
        - name: default-branches
          edit:
            ref: ApplicationSet/azure
            jq: '.spec.generators[0].scmProvider |= (del(.filters) | .azureDevOps.allBranches = false) | .spec.template.metadata.name = "azure-{{branchNormalized}}"'
        - name: add-repository
          commit:
            repo: web
            files:
              acme/retail/repos.json: |
                {"count": 2, "value": [
                  {"id": "00000000-0000-0000-0000-000000000007", "name": "shop", "defaultBranch": "refs/heads/trunk", "remoteUrl": "url-of-shop"},
                  {"id": "00000000-0000-0000-0000-000000000008", "name": "till", "defaultBranch": "refs/heads/release/1.0", "remoteUrl": "url-of-till"}]}
              acme/retail/till/branches.json: '{"name": "wrong", "commit": {"commitId": "0"}}'
              acme/retail/till/branches.json?name=release/1.0: '{"name": "release/1.0", "commit": {"commitId": "5555555555"}}'
        - {name: each-repository, eventually: {resources: [*two, {<<: *cart, ref: Application/azure-release-1.0, equals: acme till url-of-till 5555555555}]}}
  - name: repository-id
    summary: The repository's ID is a parameter, with and without allBranches.
    features: [set-scm-azure, set-scm-repository-id]
    patches:
      install:
        - ref: ApplicationSet/azure
          merge:
            spec:
              goTemplate: true
              generators:
                - scmProvider: {azureDevOps: &retail {api: "scenario://web/", organization: acme, teamProject: retail, accessTokenRef: *token}}
                - scmProvider: {azureDevOps: {<<: *retail, allBranches: true}, filters: [{branchMatch: cart}]}
              template: {metadata: {name: 'azure-{{.branch}}', annotations: {got: '{{.repository_id}}'}}}
    steps:
      - {name: generated, eventually: {resources: [*two, {ref: Application.argoproj.io, path: .metadata.annotations.got, equals: 00000000-0000-0000-0000-000000000007}]}}
  - name: wrong-token
    summary: A token that is refused gives an error and no Application. For repositories, so does an empty one.
    control: true
    features: [set-pull-requests-azure, set-scm-azure]
    patches:
      install: [{ref: ApplicationSet/azure, jq: '.spec.generators[0].pullRequest.azuredevops.tokenRef.key = "other"'}]
    steps:
      - name: generated
        eventually:
          resources:
            - {ref: Application.argoproj.io, count: 0}
            - {ref: ApplicationSet/azure, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: Azure DevOps client}
    insert:
      generated:
        - name: empty-token
          edit:
            ref: ApplicationSet/azure
            merge: {spec: {generators: [{scmProvider: {azureDevOps: {<<: *retail, accessTokenRef: {secretName: azure-token, key: empty}}}}]}}
        - name: required
          eventually:
            resources: [{ref: ApplicationSet/azure, path: '[.status.conditions[].message] | join(" ")', matches: no access token}]
