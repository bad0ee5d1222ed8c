apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-values
summary: A chart gets its values from parameters, then valuesObject or values, then values files, and last from its own defaults.
labels: [helm]
application:
  spec:
    source: {path: chart}
    syncPolicy: {automated: {}}
steps:
  - name: install
    commit:
      files: &files
        chart/Chart.yaml: |
          apiVersion: v2
          name: tiny
          version: 0.1.0
        chart/templates/seen.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: seen}
          data: {values: {{ toJson .Values | quote }}}
        chart/values.yaml: "{a: chart, b: chart, c: chart}"
        chart/values-prod.yaml: "{b: prod, c: prod}"
        chart/banner.txt: "Hello, world.\n"
        shared/east.yaml: |
          c: overwritten
          c: east
          d: east
        shared/west.yaml: "d: west"
        shared/chart.yaml: "a: named for the path"
  - name: rendered
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: &values {ref: ConfigMap/seen, path: .data.values | fromjson, equals: {a: chart, b: chart, c: chart}}
variants:
  - name: default
    summary: Without options the chart has only its defaults, and a values file that does not exist is an error.
    features:
      - helm-value-files
      - helm-ignore-missing-value-files
      - helm-value-file-variables
      - helm-remote-value-files
      - helm-values
      - helm-values-object
      - helm-parameters
      - helm-file-parameters
    control: true
    insert:
      rendered:
        - name: name-missing-file
          editApp: {merge: {spec: {source: {helm: {valueFiles: [not-there.yaml]}}}}}
        - name: missing-file-refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: "not-there.yaml: no such file"}}
  - name: later-file-wins
    summary: Each values file overrides those before it. Its path starts at the chart, or with a slash at the root, and may not leave the repository.
    features: [helm-value-files]
    application: {spec: {source: {helm: {valueFiles: [values-prod.yaml, ../shared/west.yaml, /shared/east.yaml]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: chart, b: prod, c: east, d: east}}}
    insert:
      rendered:
        - name: leave-repository
          editApp: {merge: {spec: {source: {helm: {valueFiles: [../../no-such-values.yaml]}}}}}
        - name: refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: outside repository root}}
  - name: ignore-missing-file
    summary: A missing file is left out, and the others still count.
    features: [helm-ignore-missing-value-files]
    application: {spec: {source: {helm: {valueFiles: [not-there.yaml, values-prod.yaml, /shared/nor-this.yaml], ignoreMissingValueFiles: true}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: chart, b: prod, c: prod}}}
    insert:
      rendered:
        - {name: only-missing, editApp: {merge: {spec: {source: {helm: {valueFiles: [not-there.yaml]}}}}}}
        - {name: defaults-left, eventually: {app: *synced, resources: *values}}
  - name: variable-in-path
    summary: The path of a values file may use the build environment.
    features: [helm-value-file-variables]
    application: {spec: {source: {helm: {valueFiles: [../shared/$ARGOCD_APP_SOURCE_PATH.yaml]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: named for the path, b: chart, c: chart}}}
  - name: values
    summary: The text overrides the values files, and of a repeated key the last counts.
    features: [helm-values]
    application:
      spec:
        source:
          helm:
            valueFiles: [values-prod.yaml]
            values: |
              c: overwritten
              c: text
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: chart, b: prod, c: text}}}
  - name: values-object
    summary: The object overrides the values files, and none of the text counts beside it.
    features: [helm-values-object]
    application:
      spec: {source: {helm: {valueFiles: [values-prod.yaml], values: "{a: text, c: text}", valuesObject: {c: object, d: {e: [1, true]}}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: chart, b: prod, c: object, d: {e: [1, true]}}}}
  - name: parameters
    summary: Parameters override everything else, the last of a name counts, and a name is a path into the values.
    features: [helm-parameters]
    application:
      spec:
        source:
          helm:
            valueFiles: [values-prod.yaml]
            valuesObject: {c: object, d: object}
            parameters:
              - {name: a, value: overwritten}
              - {name: a, value: last}
              - {name: b, value: "one,two"}
              - {name: c, value: parameter}
              - {name: "e.hosts[0]", value: first}
              - {name: 'e.example\.com/key', value: dotted}
              - {name: f, value: "{one,two}"}
              - {name: g, value: key=value}
              - {name: h, value: ""}
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources: {<<: *values, equals: {a: last, b: "one,two", c: parameter, d: object, e: {hosts: [first], example.com/key: dotted}, f: [one, two], g: key=value, h: ""}}
    insert:
      rendered:
        - name: use-text
          editApp: {merge: {spec: {source: {helm: {valuesObject: null, values: "{c: text, d: text}"}}}}}
        - name: text-overridden
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: ".data.values | fromjson | [.c, .d]", equals: [parameter, text]}}
  - name: typed-parameters
    summary: A parameter that looks like a number or a Boolean is one.
    features: [helm-force-string]
    control: true
    application: {spec: {source: {helm: {parameters: [{name: a, value: "7"}, {name: b, value: "true"}]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: 7, b: true, c: chart}}}
  - name: force-string
    summary: A parameter with forceString stays text, and those beside it keep their types.
    features: [helm-force-string]
    application: {spec: {source: {helm: {parameters: [{name: a, value: "6", forceString: true}, {name: a, value: "7", forceString: true}, {name: b, value: "true", forceString: true}, {name: d, value: "8"}, {name: 'e.x\.io/on', value: "1,2", forceString: true}]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: "7", b: "true", c: chart, d: 8, e: {x.io/on: "1,2"}}}}
  - name: file-parameters
    summary: Each file parameter has the contents of its file, over the other values.
    features: [helm-file-parameters]
    application: {spec: {source: {helm: {valuesObject: {a: object}, fileParameters: [{name: a, path: banner.txt}, {name: d.text, path: ../shared/west.yaml}]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: "Hello, world.\n", b: chart, c: chart, d: {text: "d: west"}}}}
  - name: published-chart
    summary: A chart of a Helm repository gets its values in the same order, and its values files are those in its archive.
    features: [helm-repository, helm-value-files, helm-values, helm-values-object, helm-parameters, helm-file-parameters]
    application:
      spec:
        source:
          repoURL: "scenario://helm"
          path: null
          chart: tiny
          targetRevision: 0.1.*
          helm:
            valueFiles: [values-prod.yaml]
            values: "{c: text, d: text}"
            parameters: [{name: d, value: $ARGOCD_APP_REVISION of $ARGOCD_APP_SOURCE_TARGET_REVISION}]
            fileParameters: [{name: e, path: banner.txt}]
    steps:
      - {name: install, commit: {repo: helm, files: *files}}
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: &published {a: chart, b: prod, c: text, d: 0.1.0 of 0.1.*, e: "Hello, world.\n"}}}
    insert:
      rendered:
        - {name: use-object, editApp: {merge: {spec: {source: {helm: {valuesObject: {c: object, d: object}}}}}}}
        - {name: object-counts, eventually: {app: *synced, resources: {<<: *values, equals: {<<: *published, c: object}}}}
  - name: pinned
    summary: Parameters still override the chart of an app that is pinned to a commit or a tag.
    features: [revision-commit, revision-tag, helm-parameters]
    application: {spec: {source: {targetRevision: "scenario://commit/install", helm: {parameters: [{name: a, value: at the commit}]}}}}
    steps:
      - {name: install, commit: {tag: v1.0.0, files: *files}}
      - {name: rendered, eventually: {app: *synced, resources: {<<: *values, equals: {a: at the commit, b: chart, c: chart}}}}
    insert:
      rendered:
        - {name: use-tag, editApp: {merge: {spec: {source: {targetRevision: v1.0.0, helm: {parameters: [{name: a, value: at the tag}]}}}}}}
        - {name: still-overridden, eventually: {app: *synced, resources: {<<: *values, equals: {a: at the tag, b: chart, c: chart}}}}
