apiVersion: argocd-conformance/v1
kind: Scenario
name: set-child-generators
summary: Generators of every source work inside a matrix or a merge, also a nested one, and a selector filters them.
labels: [application-sets]
features: [set-matrix, set-merge, set-nested-generators, set-post-selector, set-plugin]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: provider
    commit:
      repo: web
      files:
        api/v1/getparams.execute.json: '{"output": {"parameters": [{"branch": "plugin"}, {"branch": "spare"}]}}'
        api/v3/repos/acme/shop/pulls.json: |
          [{"number": 1, "title": "", "user": {"login": ""}, "head": {"ref": "pull", "sha": "1"}, "base": {"ref": "main"}},
           {"number": 2, "title": "", "user": {"login": ""}, "head": {"ref": "spare", "sha": "2"}, "base": {"ref": "main"}}]
        api/v3/orgs/acme/repos.json: '[{"name": "shop", "owner": {"login": "acme"}}]'
        api/v3/repos/acme/shop/branches.json: '[{"name": "scm"}, {"name": "spare"}]'
  - name: install
    commit:
      files:
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        config/branches.yaml: '[{branch: git}, {branch: spare}]'
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: children-token, namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}}, stringData: {token: children-k3y}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: children, namespace: argocd}, data: {baseUrl: "scenario://web", token: "$children-token:token"}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: children, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            goTemplate: true
            applyNestedSelectors: true
            generators:
              - plugin: {configMapRef: {name: children}}
                selector: &no-spare {matchExpressions: [{key: branch, operator: NotIn, values: [spare]}]}
              - {selector: *no-spare, pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop}}}
              - {selector: *no-spare, scmProvider: {github: {api: "scenario://web", organization: acme, allBranches: true}}}
              - {selector: *no-spare, git: {files: [{path: config/*.yaml}]}}
              - {selector: {matchLabels: {name: in-cluster}}, clusters: {}}
            template:
              metadata: {name: 'children-{{.branch | default .name}}', annotations: {got: '{{.in | default "alone"}}'}}
              spec: {source: {path: app}}
  - name: alone
    eventually:
      resources:
        - {ref: ApplicationSet/children, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - &five {ref: Application.argoproj.io, count: 5}
        - {ref: Application.argoproj.io, path: .metadata.name, matches: '^children-(plugin|pull|scm|git|in-cluster)$'}
  - name: to-matrix
    edit: {ref: ApplicationSet/children, jq: '.spec.generators[] |= {matrix: {generators: [., {list: {elements: [{in: "matrix"}]}}]}}'}
  - {name: in-matrix, eventually: {resources: [*five, &all {ref: Application.argoproj.io, path: .metadata.annotations.got, equals: matrix}]}}
  # Each gives one parameter set, and none has the merge key, so they all agree on it.
  - name: to-merge
    edit: {ref: ApplicationSet/children, jq: '.spec.generators[] |= {merge: {mergeKeys: ["none"], generators: [.matrix.generators[0], {list: {elements: [{in: "merge"}]}}]}}'}
  - {name: in-merge, eventually: {resources: [*five, {<<: *all, equals: merge}]}}
  - name: nest
    edit: {ref: ApplicationSet/children, jq: '.spec.generators[] |= {matrix: {generators: [{list: {elements: [{in: "nested"}]}}, .]}}'}
  - {name: nested, eventually: {resources: [*five, {<<: *all, equals: nested}]}}
  - name: nest-in-merge
    edit:
      ref: ApplicationSet/children
      jq: |
        .spec.generators[] |= {merge: {mergeKeys: ["none"], generators: [
          {matrix: {generators: [.matrix.generators[1].merge.generators[0], {list: {elements: [{in: "matrix"}]}}]}}, {list: {elements: [{in: "outer"}]}}]}}
  - {name: nested-in-merge, eventually: {resources: [*five, {<<: *all, equals: outer}]}}
