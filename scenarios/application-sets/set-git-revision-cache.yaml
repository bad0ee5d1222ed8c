apiVersion: argocd-conformance/v1
kind: Scenario
name: set-git-revision-cache
summary: Until it is asked to refresh, a Git generator reads the commit that the repo-server has cached for its branch, for folders and for files.
labels: [application-sets]
features: [set-git-polling, set-refresh]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
# The cache lasts as long as the time between comparisons.
timers: {reconcile: 3600s}
steps:
  - name: teams
    commit: {repo: teams, files: {red/team.yaml: "{}"}}
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: cached}
          spec:
            generators: &generators
              - git: {repoURL: "scenario://teams", revision: main, directories: [{path: '*'}], values: {kind: folder}}
              - git: {repoURL: "scenario://teams", revision: main, files: [{path: '*/team.yaml'}], values: {kind: file}}
            template:
              metadata: {name: 'cached-{{values.kind}}-{{path}}'}
              spec: {source: {path: app}}
  - name: generated
    eventually: &red
      resources: [{ref: Application.argoproj.io, count: 2}, {ref: Application/cached-folder-red}, {ref: Application/cached-file-red}]
  # A refresh follows each commit, so the set must look away until that is over.
  - {name: look-away, edit: {ref: ApplicationSet/cached, merge: {spec: {generators: [{list: {elements: []}}]}}}}
  - {name: emptied, eventually: {resources: [&none {ref: Application.argoproj.io, count: 0}]}}
  - name: rename
    commit: {repo: teams, files: {blue/team.yaml: "{}"}, remove: red}
  - {name: settled, consistently: {comparisons: 1, resources: [*none]}}
  - {name: look-again, edit: {ref: ApplicationSet/cached, merge: {spec: {generators: *generators}}}}
  - {name: old-commit, eventually: {<<: *red, within: 60s}}
  - {name: refresh, edit: {ref: ApplicationSet/cached, merge: {metadata: {annotations: {argocd.argoproj.io/application-set-refresh: now}}}}}
  - name: new-commit
    eventually:
      resources: [{ref: Application.argoproj.io, count: 2}, {ref: Application/cached-folder-blue}, {ref: Application/cached-file-blue}]
