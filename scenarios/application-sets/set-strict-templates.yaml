apiVersion: argocd-conformance/v1
kind: Scenario
name: set-strict-templates
summary: The last option for missing keys also holds in a patch, in values and in the second generator of a matrix.
labels: [application-sets]
features: [set-template-options, set-template-patch]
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
          metadata: {name: strict-patch}
          spec:
            <<: &strict
              goTemplate: true
              goTemplateOptions: [missingkey=zero, missingkey=error]
              template: {metadata: {name: strict}, spec: {source: {path: app}}}
            templatePatch: 'metadata: {annotations: {got: "{{.unset}}"}}'
            generators:
              - &one {list: {elements: [{id: red}]}}
        - <<: *set
          metadata: {name: strict-folders}
          spec:
            <<: *strict
            generators:
              - git: {directories: [{path: app}], values: &values {note: '{{.unset}}'}}
        - <<: *set
          metadata: {name: strict-files}
          spec:
            <<: *strict
            generators:
              - git: {files: [{path: app/settings.yaml}], values: *values}
        - <<: *set
          metadata: {name: strict-clusters}
          spec:
            <<: *strict
            generators:
              - clusters: {selector: {matchLabels: {cluster: second}}, values: *values}
        - <<: *set
          metadata: {name: strict-matrix}
          spec:
            <<: *strict
            generators:
              - matrix: {generators: [*one, {list: {elements: [*values]}}]}
  - name: refused
    eventually:
      resources:
        - {ref: ApplicationSet/strict-patch, path: &error '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: no entry for key "unset"}
        - {ref: ApplicationSet/strict-folders, path: *error, matches: no entry for key "unset"}
        - {ref: ApplicationSet/strict-files, path: *error, matches: no entry for key "unset"}
        - {ref: ApplicationSet/strict-clusters, path: *error, matches: no entry for key "unset"}
        - {ref: ApplicationSet/strict-matrix, path: *error, matches: no entry for key "unset"}
        - {ref: Application.argoproj.io, count: 0}
