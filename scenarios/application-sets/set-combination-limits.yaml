apiVersion: argocd-conformance/v1
kind: Scenario
name: set-combination-limits
summary: Two generators in a first entry, more than two in a matrix and any third level are errors. An empty child empties a matrix, and a merge only as its base.
labels: [application-sets]
features: [set-matrix, set-merge, set-nested-generators]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - &set
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: limits-matrix-entry}
          spec:
            template: &template {metadata: {name: 'limits-{{id}}'}, spec: {source: {path: app}}}
            generators:
              - matrix:
                  generators:
                    - &two {list: {elements: [{id: red}]}, git: {directories: [{path: app}]}}
                    - &one {list: {elements: [{id: red}]}}
        - <<: *set
          metadata: {name: limits-merge-entry}
          spec:
            template: *template
            generators:
              - merge: {mergeKeys: [id], generators: [*two, *one]}
        - <<: *set
          metadata: {name: limits-inner-three}
          spec:
            template: *template
            generators:
              - merge: {mergeKeys: [id], generators: [{matrix: {generators: [*one, *one, *one]}}, *one]}
        - <<: *set
          metadata: {name: limits-four}
          spec:
            template: *template
            generators:
              - matrix: {generators: [*one, *one, *one, *one]}
        - <<: *set
          metadata: {name: limits-matrix-matrix-matrix}
          spec:
            template: *template
            generators:
              - {matrix: {generators: [{matrix: {generators: [{matrix: {generators: [*one, *one]}}, *one]}}, *one]}}
        - <<: *set
          metadata: {name: limits-matrix-merge-matrix}
          spec:
            template: *template
            generators:
              - {matrix: {generators: [{merge: {mergeKeys: [id], generators: [{matrix: {generators: [*one, *one]}}, *one]}}, *one]}}
        - <<: *set
          metadata: {name: limits-merge-matrix-merge}
          spec:
            template: *template
            generators:
              - {merge: {mergeKeys: [id], generators: [{matrix: {generators: [{merge: {mergeKeys: [id], generators: [*one, *one]}}, *one]}}, *one]}}
        - <<: *set
          metadata: {name: limits-merge-merge-matrix}
          spec:
            template: *template
            generators:
              - {merge: {mergeKeys: [id], generators: [{merge: {mergeKeys: [id], generators: [{matrix: {generators: [*one, *one]}}, *one]}}, *one]}}
        - <<: *set
          metadata: {name: limits-empty}
          spec:
            template: *template
            generators:
              - matrix: {generators: [*one, &none {list: {elements: []}}]}
              - matrix: {generators: [*none, *one]}
              - merge: {mergeKeys: [id], generators: [*none, *one]}
              - merge: {mergeKeys: [id], generators: [{list: {elements: [{id: base}]}}, *none, *one]}
  - name: judged
    eventually:
      resources:
        - {ref: ApplicationSet/limits-matrix-entry, path: &error '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: more than one generator}
        - {ref: ApplicationSet/limits-merge-entry, path: *error, matches: more than one generator}
        - {ref: ApplicationSet/limits-inner-three, path: *error, matches: more than two generators}
        - {ref: ApplicationSet/limits-four, path: *error, matches: more than two generators}
        - {ref: ApplicationSet/limits-matrix-matrix-matrix, path: *error, matches: child generator}
        - {ref: ApplicationSet/limits-matrix-merge-matrix, path: *error, matches: child generator}
        - {ref: ApplicationSet/limits-merge-matrix-merge, path: *error, matches: child generator}
        - {ref: ApplicationSet/limits-merge-merge-matrix, path: *error, matches: child generator}
        - {ref: ApplicationSet/limits-empty, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application/limits-base}
        - {ref: Application.argoproj.io, count: 1}
