apiVersion: argocd-conformance/v1
kind: Scenario
name: set-generator-template
summary: The template of a generator overrides the set's field by field, for that generator only, and not inside a matrix or merge.
labels: [application-sets]
features: [set-generator-template]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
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
                    - list: {elements: [{size: small}]}
              - merge:
                  template: *own
                  mergeKeys: [name]
                  generators:
                    - list: {elements: [{name: merge}], template: *inner}
                    - list: {elements: [{name: merge}]}
              - list: {elements: [{name: none}]}
            template:
              metadata: {name: 'overrides-{{name}}', annotations: {got: set, kept: set}}
              spec: {source: {path: app, targetRevision: main}, revisionHistoryLimit: 2}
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
