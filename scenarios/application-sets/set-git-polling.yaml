apiVersion: argocd-conformance/v1
kind: Scenario
name: set-git-polling
summary: A set finds a new folder when it polls Git, or when it is asked to.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
comparisons: periodic
timers: {reconcile: 2s}
steps:
  - name: install
    commit:
      files: {teams/red/settings.yaml: &settings "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: polling}
          spec:
            generators: [{git: {revision: HEAD, directories: [{path: teams/*}]}}]
            template:
              metadata: {name: 'polling-{{path.basename}}'}
              spec: {source: {path: '{{path}}'}}
  - name: generated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ApplicationSet/polling, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}, {ref: Application/polling-red, path: .status.sync.status, equals: OutOfSync}]
  - name: add-folder
    commit: {files: {teams/blue/settings.yaml: *settings}}
  - name: outcome
    eventually:
      resources: [{ref: Application/polling-blue}]
variants:
  - name: own-interval
    summary: The generator polls every second.
    features: [set-git-polling]
    patches:
      install: [{ref: ApplicationSet/polling, jq: '.spec.generators[0].git.requeueAfterSeconds = 1'}]
  - name: side-by-side
    summary: The shortest interval counts, wherever its generator stands, and also if that reads files.
    features: [set-git-polling]
    patches:
      install:
        - ref: ApplicationSet/polling
          jq: |
            .spec.generators[0].git as $git | .spec.generators = [
              {git: ($git | .directories = [{path: "none"}])},
              {git: ($git | del(.directories) | .files = [{path: "teams/*/*.yaml"}] | .requeueAfterSeconds = 1)},
              {git: ($git | .directories = [{path: "none"}] | .requeueAfterSeconds = 600)},
              {list: {elements: []}}]
  - name: in-matrix
    summary: Its interval also counts inside a matrix.
    features: [set-git-polling]
    patches:
      install:
        - ref: ApplicationSet/polling
          jq: '.spec.generators[0] |= {matrix: {generators: [{list: {elements: [{size: "small"}]}}, (.git.requeueAfterSeconds = 1)]}}'
  - name: in-merge
    summary: And inside a merge, where the shortest interval wins.
    features: [set-git-polling]
    patches:
      install:
        - ref: ApplicationSet/polling
          jq: '.spec.generators[0] |= {merge: {mergeKeys: ["path"], generators: [(.git.requeueAfterSeconds = 1), .]}}'
  - name: default-interval
    summary: The controller makes every generator poll each second.
    features: [set-default-polling]
    settings: {params: {applicationsetcontroller.requeue.after: 1s}}
  - name: longer-than-default
    summary: A generator's own interval wins over the controller's, even if it is longer.
    features: [set-git-polling, set-default-polling]
    settings: {params: {applicationsetcontroller.requeue.after: 1s}}
    patches:
      install: [{ref: ApplicationSet/polling, jq: '.spec.generators[0].git.requeueAfterSeconds = 3600'}]
    steps:
      - {name: outcome, consistently: {resources: [{ref: Application.argoproj.io, count: 1}]}}
  - name: refresh
    summary: The annotation makes the set look, and is then removed, whatever its value.
    features: [set-refresh]
    insert:
      outcome:
        - {name: ask-with-false, edit: {ref: ApplicationSet/polling, merge: {metadata: {annotations: {argocd.argoproj.io/application-set-refresh: "false"}}}}}
        - {name: false-removed, eventually: {resources: [&answered {ref: ApplicationSet/polling, path: '.metadata.annotations // {} | has("argocd.argoproj.io/application-set-refresh")', equals: false}]}}
        - {name: ask-with-nothing, edit: {ref: ApplicationSet/polling, merge: {metadata: {annotations: {argocd.argoproj.io/application-set-refresh: ""}}}}}
        - {name: nothing-removed, eventually: {resources: [*answered]}}
      add-folder:
        - name: ask
          edit: {ref: ApplicationSet/polling, merge: {metadata: {annotations: {argocd.argoproj.io/application-set-refresh: please}}}}
    steps:
      - name: outcome
        eventually:
          resources:
            - {ref: Application/polling-blue}
            - *answered
  - name: refresh-skips-cache
    summary: The refresh that follows each commit sees a repository whose revision only the set has put in the cache, for folders and for files.
    features: [set-refresh]
    comparisons: forced
    timers: {reconcile: 60s}
    insert:
      generated:
        - name: other-repository
          commit: {repo: teams, files: {teams/green/settings.yaml: *settings}}
        - name: switch
          edit:
            ref: ApplicationSet/polling
            merge: {spec: {template: {spec: {source: {path: teams/red}}}}}
            jq: '.spec.generators[0].git.repoURL = "scenario://teams"'
        - {name: switched, eventually: {resources: [{ref: Application/polling-green}]}}
      outcome:
        - {name: to-files, edit: {ref: ApplicationSet/polling, jq: '.spec.generators[0].git |= (del(.directories) | .files = [{path: "teams/*/*.yaml"}])'}}
        # The files must be in the cache, and the pass that put them there over: it would take a request away unanswered.
        - {name: files-read, consistently: {resources: [{ref: Application/polling-blue}]}}
        - {name: add-file, commit: {repo: teams, files: {teams/grey/settings.yaml: *settings}}}
        - {name: file-found, eventually: {within: 30s, resources: [{ref: Application/polling-grey}]}}
    steps:
      - name: add-folder
        commit: {repo: teams, files: {teams/blue/settings.yaml: *settings}}
  - name: not-yet
    summary: Left to itself, the set does not look again for minutes.
    control: true
    features: [set-git-polling, set-default-polling, set-refresh]
    steps:
      - name: outcome
        consistently:
          resources: [{ref: Application.argoproj.io, count: 1}]
