apiVersion: argocd-conformance/v1
kind: Scenario
name: set-template
summary: A set renders its template with the parameters of each element.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: template}
          spec:
            generators: [{list: {elements: [{id: red, folder: app}]}}]
            template:
              metadata: {name: template-red, annotations: {got: 'id {{.id}} {{unset}} {{upper "id"}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - {ref: Application/template-red, path: .metadata.annotations.got, equals: 'id {{.id}} {{unset}} {{upper "id"}}'}
        - {ref: Application/template-red, path: '.spec | keys', equals: [destination, project, source]}
        - {ref: Application/template-red, path: .spec.source.path, equals: app}
variants:
  - name: left-as-written
    summary: Without Go templates, whatever names no parameter stays as it is, and nothing is added to the spec.
    control: true
    features: [set-template, set-go-template, set-template-functions, set-template-patch, set-generator-template]
  - name: plain
    summary: Parameters are replaced in the metadata and the spec, and a namespace in the metadata is ignored.
    features: [set-template]
    patches:
      install:
        - ref: ApplicationSet/template
          merge:
            spec:
              template:
                metadata:
                  name: 'template-{{id}}'
                  namespace: default
                  labels: {team: '{{ id }}'}
                  annotations: {got: '{{id}}/{{folder}}'}
                  finalizers: [resources-finalizer.argocd.argoproj.io/background]
                spec:
                  source: {path: '{{folder}}', directory: {exclude: '{{id}}.yaml'}}
                  destination: {namespace: 'template-{{id}}'}
    steps:
      - name: generated
        eventually:
          resources:
            - {ref: Application/template-red, path: .metadata.annotations.got, equals: red/app}
            - {ref: Application/template-red, path: '.metadata | [.labels.team, .finalizers]', equals: [red, [resources-finalizer.argocd.argoproj.io/background]]}
            - {ref: Application/template-red, path: '.spec | [.source.path, .source.directory.exclude, .destination.namespace]', equals: [app, red.yaml, template-red]}
  - name: go
    summary: A Go template has conditions, loops and nested parameters, and each field is a template of its own.
    features: [set-go-template]
    patches:
      install:
        - ref: ApplicationSet/template
          merge:
            spec:
              goTemplate: true
              generators: [{list: {elements: [{id: red, site: {folder: app, open: true}, sizes: [1, 2]}]}}]
              template:
                metadata: {name: 'template-{{.id}}', annotations: {got: '{{if .site.open}}open{{end}}{{range .sizes}} {{.}}{{end}}'}}
                spec: {source: {path: '{{index .site "folder"}}'}}
    steps:
      - name: generated
        eventually:
          resources:
            - {ref: Application/template-red, path: .metadata.annotations.got, equals: open 1 2}
            - {ref: Application/template-red, path: .spec.source.path, equals: app}
    insert:
      generated:
        - name: across-fields
          edit: {ref: ApplicationSet/template, merge: {spec: {template: {spec: {info: [{name: '{{range .sizes}}', value: '{{end}}'}]}}}}}
        - name: refused
          eventually:
            resources: [{ref: ApplicationSet/template, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: failed to parse template}]
  - name: functions
    summary: The functions of Sprig and of Argo CD are there, and the three that look outside are not.
    features: [set-template-functions]
    patches:
      install:
        - ref: ApplicationSet/template
          merge:
            spec:
              goTemplate: true
              generators: [{list: {elements: [{id: red, title: seven small ships sailed slowly south seeking some sunny shores}]}}]
              template:
                metadata:
                  annotations:
                    got: '{{upper .id}} {{dig "unset" "fallback" .}}'
                    normalize: '{{normalize "_Sky_Blue.v2!"}} {{repeat 300 "a" | normalize | len}}'
                    slugify: '{{slugify .title}} {{slugify 14 .title}} {{slugify 14 false .title}}'
                    cleaned: '{{slugify "Fix/Big Bug!"}} {{slugify 14 true .title}}'
                    edges: '{{slugify (print "a " .title)}} {{slugify 60 .title | len}} {{slugify "big_bug"}} {{normalize ".a b."}} {{print (repeat 252 "a") "_b" | normalize | len}}'
                    sprig: '{{cat "a" "b" | replace " " "+"}} {{b64enc .id}} {{sha256sum .id | trunc 6}} {{semverCompare ">1" "2.0.0"}} {{regexFind "e." .id}} {{add 1 2}} {{mustToPrettyJson .id}} {{now | kindOf}} {{uuidv4 | len}} {{randAlpha 3 | len}}'
                    yaml: '{{dict "id" .id | toYaml}} {{(fromYaml "size: 3").size}} {{fromYamlArray "[a, b]" | last}}'
    steps:
      - name: generated
        eventually:
          resources:
            - ref: Application/template-red
              path: .metadata.annotations | [.got, .normalize, .slugify, .cleaned, .yaml, .edges, .sprig]
              equals:
                - RED fallback
                - sky-blue.v2 253
                - seven-small-ships-sailed-slowly-south-seeking-some seven-small seven-small-sh
                - fix-big-bug seven-small
                - 'id: red 3 b'
                - a-seven-small-ships-sailed-slowly-south-seeking 56 big-bug a-b 252
                - 'a+b cmVk b1f51a true ed 3 "red" struct 36 3'
    # An unknown function is refused when the template is parsed, so none of these is ever called.
    insert:
      generated:
        - name: env
          edit: {ref: ApplicationSet/template, jq: '.spec.template.metadata.annotations.got = "{{if false}}{{env .id}}{{end}}"'}
        - name: no-env
          eventually:
            resources: [{ref: ApplicationSet/template, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: '"env" not defined'}]
        - name: expandenv
          edit: {ref: ApplicationSet/template, jq: '.spec.template.metadata.annotations.got = "{{if false}}{{expandenv .id}}{{end}}"'}
        - name: no-expandenv
          eventually:
            resources: [{ref: ApplicationSet/template, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: '"expandenv" not defined'}]
        - name: host
          edit: {ref: ApplicationSet/template, jq: '.spec.template.metadata.annotations.got = "{{if false}}{{getHostByName .id}}{{end}}"'}
        - name: no-host
          eventually:
            resources: [{ref: ApplicationSet/template, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: '"getHostByName" not defined'}]
  - name: missing-key
    summary: By default a Go template renders an unset parameter without an error.
    control: true
    features: [set-template-options]
    patches:
      install:
        - &unset {ref: ApplicationSet/template, merge: {spec: {goTemplate: true, template: {metadata: {annotations: {got: '{{.unset}}'}}}}}}
    steps: &no-value
      - name: generated
        eventually:
          resources: [{ref: Application/template-red, path: .metadata.annotations.got, equals: <no value>}]
  - name: missing-key-error
    summary: With the option, an unset parameter is an error and no Application is made, unless dig looks it up.
    features: [set-template-options]
    patches:
      install: [*unset, {ref: ApplicationSet/template, merge: {spec: {goTemplateOptions: [missingkey=error]}}}]
    steps:
      - name: generated
        eventually:
          resources: [{ref: ApplicationSet/template, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: no entry for key "unset"}, {ref: Application.argoproj.io, count: 0}]
    insert:
      generated:
        - name: fallback
          edit: {ref: ApplicationSet/template, jq: '.spec.template.metadata.annotations.got = "{{dig `unset` `none` .}} {{dig `id` `none` .}}"'}
        - {name: no-error, eventually: {resources: [{ref: Application/template-red, path: .metadata.annotations.got, equals: none red}]}}
  - name: missing-key-invalid
    summary: The option can also ask for the default.
    control: true
    features: [set-template-options]
    patches:
      install: [*unset, {ref: ApplicationSet/template, merge: {spec: {goTemplateOptions: [missingkey=invalid]}}}]
    steps: *no-value
  - name: option-without-go
    summary: Without Go templates the option means nothing.
    control: true
    features: [set-template-options]
    patches:
      install: [{ref: ApplicationSet/template, merge: {spec: {goTemplateOptions: [missingkey=error]}}}]
  - name: patch
    summary: A patch in YAML or JSON sets lists, booleans and whole blocks, clears what it leaves empty, and cannot change the project.
    features: [set-template-patch]
    patches:
      install:
        - ref: ApplicationSet/template
          merge:
            spec:
              goTemplate: true
              generators: [{list: {elements: [{id: red, deep: true, options: [Validate=false]}, {id: blue, deep: false, options: []}]}}]
              template:
                metadata: {name: 'template-{{.id}}', annotations: {got: template, kept: template}}
                spec: {revisionHistoryLimit: 3}
              templatePatch: |
                metadata:
                  annotations: {got: patch}
                spec:
                  project: patched
                  revisionHistoryLimit:
                {{- if .deep}}
                  source: {directory: {recurse: {{.deep}}}}
                  syncPolicy: {syncOptions: {{toJson .options}}}
                {{- end}}
    steps:
      - name: generated
        eventually:
          resources:
            - {ref: Application.argoproj.io, path: '.metadata.annotations | [.got, .kept]', equals: [patch, template]}
            - ref: Application/template-red
              path: &patched .spec | [.project, .revisionHistoryLimit, .source.path, .source.directory.recurse, .syncPolicy.syncOptions]
              equals: [default, null, app, true, [Validate=false]]
            - {ref: Application/template-blue, path: *patched, equals: [default, null, app, null, null]}
    insert:
      generated:
        - name: json
          edit: {ref: ApplicationSet/template, merge: {spec: {templatePatch: '{"spec": {"project": "patched", "info": [{"name": "text", "value": {{toJson "a\nb: c"}} }], "revisionHistoryLimit": {{len .id}} }}'}}}
        - name: generated-again
          eventually:
            resources: [{ref: Application/template-blue, path: '.spec | [.revisionHistoryLimit, .project, .info[0].value]', equals: [4, default, "a\nb: c"]}]
        - name: lists-and-policy
          edit:
            ref: ApplicationSet/template
            merge: {spec: {templatePatch: 'spec: {source: {helm: {valueFiles: [{{.id}}.yaml, all.yaml]}}, syncPolicy: {automated: {prune: {{.deep}} }}}'}}
        - name: generated-with-policy
          eventually:
            resources: [{ref: Application/template-red, path: '.spec | [.source.helm.valueFiles, .syncPolicy.automated.prune]', equals: [[red.yaml, all.yaml], true]}]
        # What is left has no destination, which some releases refuse. Either way the template's spec does not arrive.
        - {name: empty-spec, edit: {ref: ApplicationSet/template, merge: {spec: {templatePatch: 'spec:', template: {spec: {revisionHistoryLimit: 9}}}}}}
        - {name: cleared, consistently: {resources: [{ref: Application/template-red, path: .spec.revisionHistoryLimit != 9, equals: true}]}}
  - name: patch-anywhere
    summary: A patch may also set the name, labels, finalizers and destination, for the elements of each generator, but not the Application's namespace.
    features: [set-template-patch]
    patches:
      install:
        - ref: ApplicationSet/template
          merge:
            spec:
              goTemplate: true
              generators: [{list: {elements: [{id: red}]}}, {list: {elements: [{id: blue}]}}]
              template: {metadata: {annotations: {got: template}}}
              templatePatch: |
                metadata:
                  name: template-patched-{{.id}}
                  namespace: default
                  labels: {team: {{upper .id}} }
                {{- if eq .id "blue"}}
                  finalizers: [resources-finalizer.argocd.argoproj.io/background]
                {{- end}}
                spec:
                  destination: {namespace: {{.id}} }
    steps:
      - name: generated
        eventually:
          resources:
            - {ref: Application/template-patched-red, path: &anywhere '[.metadata.labels.team, .spec.destination.namespace, .metadata.finalizers[0]]', equals: [RED, red, resources-finalizer.argocd.argoproj.io]}
            - {ref: Application/template-patched-blue, path: *anywhere, equals: [BLUE, blue, resources-finalizer.argocd.argoproj.io/background]}
  - name: special-characters
    summary: A value arrives unchanged in either syntax, with its quotes, backslashes, line breaks and signs of HTML.
    features: [set-template, set-go-template]
    patches:
      install:
        - ref: ApplicationSet/template
          merge: {spec: {generators: [{list: {elements: [{text: &text "say \"hi\" \\ <b>&\n\tthen 'go'"}]}}], template: {metadata: {annotations: {got: '{{text}}'}}}}}
    steps:
      - {name: generated, eventually: {resources: [&text-arrived {ref: Application/template-red, path: .metadata.annotations.got, equals: *text}]}}
    insert:
      generated:
        - {name: go-syntax, edit: {ref: ApplicationSet/template, merge: {spec: {goTemplate: true, template: {metadata: {annotations: {got: null, go: '{{.text}}'}}}}}}}
        - {name: generated-again, eventually: {resources: [{<<: *text-arrived, path: .metadata.annotations.go}]}}
  - name: patch-without-go
    summary: Without Go templates a patch is no Go template either. It is still applied, with plain parameters, which the docs deny.
    features: [set-template-patch]
    patches:
      install: [{ref: ApplicationSet/template, merge: {spec: {templatePatch: 'metadata: {annotations: {got: "{{id}} {{.id}}"}}'}}}]
    steps:
      - {name: generated, eventually: {resources: [{ref: Application/template-red, path: .metadata.annotations.got, equals: 'red {{.id}}'}]}}
