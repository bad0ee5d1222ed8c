apiVersion: argocd-conformance/v1
kind: Scenario
name: set-generator-template
summary: The template of a generator overrides the set's field by field, for that generator only, and not inside a matrix or merge.
labels: [application-sets]
features: [set-generator-template]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: project
    apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: overrides-own}, spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}]}}]}
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: overrides}
          spec:
            generators:
              - list:
                  elements: [{name: list}]
                  template: &own
                    metadata: {annotations: {got: 'own {{name}}'}}
                    spec: {project: default, source: {repoURL: "scenario://repo", path: 'own-{{name}}'}, destination: {namespace: own}, revisionHistoryLimit: 1}
              - git: {revision: HEAD, directories: [{path: app}], template: {metadata: {name: overrides-git}, spec: {project: default, destination: {}}}}
              - clusters: {template: *own}
                selector: {matchLabels: {name: in-cluster}}
              - matrix:
                  template: *own
                  generators:
                    - list:
                        elements: [{name: matrix}]
                        template: &inner {metadata: {annotations: {got: inner, kept: inner}}, spec: {project: default, destination: {}}}
                    - list: {elements: [{size: small}], template: *inner}
              - merge:
                  template: *own
                  mergeKeys: [name]
                  generators:
                    - list: {elements: [{name: merge}], template: *inner}
                    - list: {elements: [{name: merge}], template: *inner}
              - list: {elements: [{name: none}]}
              - matrix: {generators: [{list: {elements: [{name: bare-matrix}], template: *inner}}, {git: {directories: [{path: app}], template: *inner}}]}
              - merge: {mergeKeys: [name], generators: [&bare {list: {elements: [{name: bare-merge}], template: *inner}}, *bare]}
              - list:
                  elements: [{name: more}]
                  template:
                    metadata: {labels: {own: label}, finalizers: [resources-finalizer.argocd.argoproj.io/background]}
                    spec:
                      project: overrides-own
                      source: {repoURL: "scenario://repo/moved", targetRevision: HEAD}
                      destination: {server: "scenario://second"}
                      syncPolicy: {syncOptions: [Validate=false]}
            template:
              metadata: {name: 'overrides-{{name}}', annotations: {got: set, kept: set}}
              spec: {source: {path: app, targetRevision: main}, syncPolicy: {syncOptions: [PruneLast=true]}, revisionHistoryLimit: 2}
  - name: generated
    eventually:
      resources:
        - {ref: Application/overrides-list, path: &fields '[.metadata.annotations.got, .metadata.annotations.kept, .spec.revisionHistoryLimit]', equals: [own list, set, 1]}
        - {ref: Application/overrides-in-cluster, path: *fields, equals: [own in-cluster, set, 1]}
        - {ref: Application/overrides-matrix, path: *fields, equals: [own matrix, set, 1]}
        - {ref: Application/overrides-merge, path: *fields, equals: [own merge, set, 1]}
        - {ref: Application/overrides-git, path: *fields, equals: [set, set, 2]}
        - {ref: Application/overrides-none, path: *fields, equals: [set, set, 2]}
        - {ref: Application/overrides-list, path: '.spec | [.source.path, .source.targetRevision, .destination.namespace]', equals: [own-list, main, own]}
        - {ref: Application/overrides-bare-matrix, path: *fields, equals: [set, set, 2]}
        - {ref: Application/overrides-bare-merge, path: *fields, equals: [set, set, 2]}
        - {ref: Application/overrides-more, path: '.metadata | [.labels.own, .finalizers]', equals: [label, [resources-finalizer.argocd.argoproj.io/background]]}
        - ref: Application/overrides-more
          path: .spec | [.project, (.source.repoURL | test("moved")), .source.targetRevision, .source.path, .destination.server != "https://kubernetes.default.svc", .syncPolicy.syncOptions]
          equals: [overrides-own, true, HEAD, app, true, [Validate=false]]
  - name: go-syntax
    edit: {ref: ApplicationSet/overrides, jq: '.spec |= (tojson | gsub("[{][{]name"; "{{.name") | fromjson | .goTemplate = true | .template.metadata.annotations.kept = "{{`go`}}")'}
  - name: generated-again
    eventually:
      resources:
        - {ref: Application/overrides-list, path: *fields, equals: [own list, go, 1]}
        - {ref: Application/overrides-list, path: .spec.source.path, equals: own-list}
        - {ref: Application/overrides-bare-matrix, path: *fields, equals: [set, go, 2]}
        - {ref: Application/overrides-bare-merge, path: *fields, equals: [set, go, 2]}
