apiVersion: argocd-conformance/v1
kind: Scenario
name: set-list
summary: A list generator gives one Application for each of its elements.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        config/teams.yaml: 'teams: [{id: red, size: small}, {id: blue, size: large}]'
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: list}
          spec:
            generators:
              - list:
                  elements:
                    - {id: red, size: small, values: {zone: north, rack: top}, cluster: own, url: "https://kubernetes.default.svc"}
                    - {id: blue, size: large, values: {zone: south}}
            template:
              metadata: {name: 'list-{{id}}', annotations: {got: '{{size}} {{values.zone}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/list, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 2}
        - {ref: Application/list-red, path: .metadata.annotations.got, equals: small north}
        - {ref: Application/list-blue, path: .metadata.annotations.got, equals: large south}
variants:
  - name: elements
    summary: Any key of an element is a parameter, and so is each key under its values. The plain syntax takes only text.
    features: [set-list]
    insert:
      generated:
        - name: go-syntax
          edit:
            ref: ApplicationSet/list
            merge: {spec: {goTemplate: true, template: {metadata: {name: 'list-{{.id}}', annotations: {got: '{{.cluster}} {{.url}} {{.values.zone}}'}}}}}
        - {name: in-go, eventually: {resources: [&red {ref: Application/list-red, path: .metadata.annotations.got, equals: 'own https://kubernetes.default.svc north'}]}}
        - name: plain-syntax
          edit:
            ref: ApplicationSet/list
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'list-{{id}}', annotations: {got: '{{url}} {{cluster}} {{values.rack}} {{values.zone}}'}}}}}
        - {name: in-plain, eventually: {resources: [{<<: *red, equals: 'https://kubernetes.default.svc own top north'}]}}
        - {name: number, edit: {ref: ApplicationSet/list, jq: '.spec.generators[0].list.elements[0].size = 3'}}
        - name: refused
          eventually:
            resources: [{ref: ApplicationSet/list, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: value as string}]
  - name: elements-yaml
    summary: The elements come as text, written in place or read from a file by the generator before. They add to any ordinary elements, in both syntaxes.
    features: [set-list-yaml]
    patches:
      install:
        - ref: ApplicationSet/list
          merge:
            spec:
              goTemplate: true
              generators:
                - list: {elements: [], elementsYaml: "- id: green\n  size: tiny\n"}
                - matrix:
                    generators:
                      - git: {revision: HEAD, files: [{path: config/teams.yaml}]}
                      - list: {elementsYaml: '{{ toJson .teams }}'}
              template: {metadata: {name: 'list-{{.id}}', annotations: {got: '{{.size}}'}}}
    steps:
      - name: generated
        eventually:
          resources:
            - *done
            - {ref: Application.argoproj.io, count: 3}
            - {ref: Application/list-green, path: .metadata.annotations.got, equals: tiny}
            - {ref: Application/list-red, path: .metadata.annotations.got, equals: small}
            - {ref: Application/list-blue, path: .metadata.annotations.got, equals: large}
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/list
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'list-{{id}}', annotations: {got: 'plain {{size}}'}}}}}
            jq: '.spec.generators |= [.[0] | .list.elements = [{id: "red", size: "huge"}]]'
        - name: added-up
          eventually:
            resources:
              - {ref: Application.argoproj.io, count: 2}
              - {ref: Application/list-green, path: .metadata.annotations.got, equals: plain tiny}
              - {ref: Application/list-red, path: .metadata.annotations.got, equals: plain huge}
  - name: side-by-side
    summary: Lists side by side are neither combined nor filtered, an empty one gives nothing, and no folder, file or cluster adds an Application.
    control: true
    features: [set-list, set-list-yaml, set-matrix, set-merge, set-nested-generators, set-post-selector, set-git-directories, set-git-files, set-clusters, set-cluster-decisions]
    patches:
      install:
        - ref: ApplicationSet/list
          merge:
            spec:
              generators:
                - list: {elements: [{id: red, size: small, values: {zone: north}}]}
                - list: {elements: []}
                - list: {elements: [{id: blue, size: large, values: {zone: south}}]}
