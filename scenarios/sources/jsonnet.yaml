apiVersion: argocd-conformance/v1
kind: Scenario
name: jsonnet
summary: Jsonnet files are evaluated with the arguments, variables and libraries that the source gives.
labels: [sources]
application:
  spec:
    source: {path: app}
    syncPolicy: {automated: {}}
steps:
  - name: install
    commit:
      files:
        app/one.jsonnet: |
          function(text='unset', code='unset')
            { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'one' }, data: { given: std.toString([text, code]) } }
        vendor/shared.libsonnet: "{ given: 'by the library' }"
  - name: evaluated
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: {ref: ConfigMap/one, path: .data.given | fromjson, equals: [unset, unset]}
variants:
  - name: default
    summary: Without options, arguments keep their defaults, no variable is defined, and no library folder is searched.
    features: [jsonnet-top-level-arguments, jsonnet-external-variables, jsonnet-libraries, jsonnet-disabled]
    control: true
    insert:
      evaluated:
        - name: read-variable
          commit: &variables
            files:
              app/one.jsonnet: |
                { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'one' }, data: { given: std.toString([std.extVar('text'), std.extVar('code')]) } }
        - name: variable-undefined
          eventually: {app: {condition: ComparisonError, message: Undefined external variable}}
        - name: import-library
          commit: &library
            files:
              app/one.jsonnet: |
                { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'one' }, data: import 'shared.libsonnet' }
              vendor/shared.libsonnet: "{ given: 'by the library' }"
        - name: library-not-found
          eventually: {app: {condition: ComparisonError, message: "couldn't open import"}}
  - name: object-and-array
    summary: A file may give one object or an array of them, and with recurse it may be in a subfolder.
    features: [jsonnet]
    steps:
      - name: install
        commit:
          files:
            app/map.libsonnet: "function(name) { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: name } }"
            app/object.jsonnet: (import 'map.libsonnet')('single')
            app/array.jsonnet: "[(import 'map.libsonnet')('item-' + i) for i in [1, 2]]"
      - name: evaluated
        eventually: {app: *synced, resources: [{ref: ConfigMap/single}, {ref: ConfigMap/item-1}, {ref: ConfigMap/item-2}]}
    insert:
      evaluated:
        - {name: add-nested, commit: {files: {app/inner/nested.jsonnet: "(import '../map.libsonnet')('nested')"}}}
        - {name: recurse, editApp: {merge: {spec: {source: {directory: {recurse: true}}}}}}
        - {name: nested-evaluated, eventually: {app: *synced, resources: {ref: ConfigMap/nested}}}
  - name: library-file
    summary: A file with another ending is not evaluated by itself.
    features: [jsonnet]
    control: true
    steps:
      - name: install
        commit:
          into: app
          fixture: settings
          files:
            unused.libsonnet: "{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'unused' } }"
      - name: evaluated
        eventually: {app: *synced, resources: {ref: Application, path: '[.status.resources[].name]', equals: [settings]}}
  - name: arguments
    summary: An argument is text, unless it is marked as code.
    features: [jsonnet-top-level-arguments]
    application:
      spec: {source: {directory: {jsonnet: {tlas: &sums [{name: text, value: 1 + 2}, {name: code, value: 1 + 2, code: true}]}}}}
    steps:
      - &given
        name: evaluated
        eventually: {app: *synced, resources: {ref: ConfigMap/one, path: .data.given | fromjson, equals: [1 + 2, 3]}}
  - name: variables
    summary: An external variable is text, unless it is marked as code.
    features: [jsonnet-external-variables]
    application: {spec: {source: {directory: {jsonnet: {extVars: *sums}}}}}
    steps:
      - {name: install, commit: *variables}
      - *given
  - name: libraries
    summary: Each library folder is found from the root of the repository.
    features: [jsonnet-libraries]
    application: {spec: {source: {directory: {jsonnet: {libs: [vendor, more/vendor]}}}}}
    steps:
      - {name: install, commit: *library}
      - name: evaluated
        eventually: {app: *synced, resources: {ref: ConfigMap/one, path: .data.given, equals: by the library}}
    insert:
      evaluated:
        - name: use-second-library
          commit: {files: {vendor/shared.libsonnet: "import 'further.libsonnet'", more/vendor/further.libsonnet: "{ given: 'by the second' }"}}
        - {name: both-searched, eventually: {app: *synced, resources: {ref: ConfigMap/one, path: .data.given, equals: by the second}}}
