apiVersion: argocd-conformance/v1
kind: Scenario
name: set-child-polling
summary: A generator that asks a web service polls at its own interval inside a matrix or a merge too, also a nested one.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
comparisons: periodic
timers: {reconcile: 2s}
steps:
  - name: services
    commit:
      repo: web
      files:
        api/v1/getparams.execute.json: '{"output": {"parameters": [{"branch": "old"}]}}'
        api/v3/repos/acme/shop/pulls.json: '[{"number": 1, "title": "", "user": {"login": ""}, "head": {"ref": "old", "sha": "1"}, "base": {"ref": "main"}}]'
        api/v3/orgs/acme/repos.json: '[{"name": "shop", "owner": {"login": "acme"}}]'
        api/v3/repos/acme/shop/branches.json: '[{"name": "old"}]'
  # A set looks at all its generators whenever one is due, so each case needs a set of its own.
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: polled, namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}}, stringData: {token: polled-k3y}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: polled, namespace: argocd}, data: {baseUrl: "scenario://web", token: "$polled:token"}}
        - &set
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: polled-repos-matrix, annotations: &later {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            template: {metadata: {name: polled-repos-matrix, annotations: &got {got: '{{branch}}'}}, spec: &app {source: {path: app}}}
            generators:
              - matrix:
                  generators:
                    - &repos {scmProvider: {github: {api: "scenario://web", organization: acme, allBranches: true}, requeueAfterSeconds: 1}}
                    - &slow {git: {directories: [{path: app}], requeueAfterSeconds: 3600}}
        - <<: *set
          metadata: {name: polled-repos-merge, annotations: *later}
          spec:
            template: {metadata: {name: polled-repos-merge, annotations: *got}, spec: *app}
            generators: [{merge: {mergeKeys: [none], generators: [*slow, *repos]}}]
        - <<: *set
          metadata: {name: polled-pulls, annotations: *later}
          spec:
            template: {metadata: {name: polled-pulls, annotations: *got}, spec: *app}
            generators:
              - merge:
                  mergeKeys: [none]
                  generators:
                    - &any {list: {elements: [{size: small}]}}
                    - matrix: {generators: [*slow, &pulls {pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop}, requeueAfterSeconds: 1}}]}
        - <<: *set
          metadata: {name: polled-plugin, annotations: *later}
          spec:
            template: {metadata: {name: polled-plugin, annotations: *got}, spec: *app}
            generators:
              - matrix: {generators: [*any, {merge: {mergeKeys: [none], generators: [{plugin: {configMapRef: {name: polled}, requeueAfterSeconds: 1}}, *any]}}]}
        - <<: *set
          metadata: {name: polled-matrices, annotations: *later}
          spec:
            template: {metadata: {name: polled-matrices, annotations: *got}, spec: *app}
            generators: [{matrix: {generators: [{matrix: {generators: [*pulls, *any]}}, *any]}}]
        - <<: *set
          metadata: {name: polled-merges, annotations: *later}
          spec:
            template: {metadata: {name: polled-merges, annotations: *got}, spec: *app}
            generators: [{merge: {mergeKeys: [none], generators: [{merge: {mergeKeys: [none], generators: [*pulls, *any]}}, *any]}}]
  - name: generated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [&six {ref: Application.argoproj.io, count: 6}, &old {ref: Application.argoproj.io, path: .metadata.annotations.got, equals: old}]
  - {name: settled, consistently: {comparisons: 1, resources: [*old]}}
  # To wait for the comparisons of all seven apps would take too long.
  - name: rename
    app: polled-pulls
    commit:
      repo: web
      files:
        api/v1/getparams.execute.json: '{"output": {"parameters": [{"branch": "new"}]}}'
        api/v3/repos/acme/shop/pulls.json: '[{"number": 1, "title": "", "user": {"login": ""}, "head": {"ref": "new", "sha": "1"}, "base": {"ref": "main"}}]'
        api/v3/repos/acme/shop/branches.json: '[{"name": "new"}]'
  - {name: outcome, eventually: {within: 60s, resources: [*six, {<<: *old, equals: new}]}}
variants:
  - name: own-interval
    summary: The shortest interval counts.
    features: [set-scm-polling, set-pull-request-polling, set-plugin-polling]
  - name: no-interval
    summary: Without one, none of them takes the default that the controller sets for Git.
    control: true
    features: [set-scm-polling, set-pull-request-polling, set-plugin-polling, set-default-polling]
    settings: {params: {applicationsetcontroller.requeue.after: 1s}}
    patches:
      install:
        - &default {ref: ApplicationSet/polled-repos-matrix, jq: 'del(.. | select(.requeueAfterSeconds? == 1).requeueAfterSeconds)'}
        - {<<: *default, ref: ApplicationSet/polled-repos-merge}
        - {<<: *default, ref: ApplicationSet/polled-pulls}
        - {<<: *default, ref: ApplicationSet/polled-plugin}
        - {<<: *default, ref: ApplicationSet/polled-matrices}
        - {<<: *default, ref: ApplicationSet/polled-merges}
    steps:
      - {name: outcome, consistently: {comparisons: 2, resources: [*old]}}
