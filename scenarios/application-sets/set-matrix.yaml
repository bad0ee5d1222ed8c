apiVersion: argocd-conformance/v1
kind: Scenario
name: set-matrix
summary: A matrix combines each parameter set of one generator with each of another.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        sites/red/north.yaml: '{site: north, size: small}'
        sites/blue/south.yaml: '{site: south, size: large}'
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: matrix}
          spec:
            goTemplate: true
            generators:
              - matrix:
                  generators:
                    - list: {elements: [{team: red}, {team: blue}]}
                    - git: {revision: HEAD, files: [{path: sites/*/*.yaml}]}
            template:
              metadata: {name: 'matrix-{{.team}}-{{.site}}', annotations: {got: '{{.size}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/matrix, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 4}
        - &red-north {ref: Application/matrix-red-north, path: .metadata.annotations.got, equals: small}
        - {ref: Application/matrix-red-south, path: .metadata.annotations.got, equals: large}
        - {ref: Application/matrix-blue-north, path: .metadata.annotations.got, equals: small}
        - &blue-south {ref: Application/matrix-blue-south, path: .metadata.annotations.got, equals: large}
variants:
  - name: independent
    summary: A second generator that uses and shares no parameter gives the same to every element of the first.
    control: true
    features: [set-matrix-parameters, set-matrix-override, set-nested-selectors]
  - name: exactly-two
    summary: Two generators are combined in both syntaxes, while two in one entry, a third, or only one are an error.
    features: [set-matrix]
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/matrix
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'matrix-{{team}}-{{site}}', annotations: {got: '{{team}} {{size}}'}}}}}
        - name: generated-again
          eventually:
            resources: [{ref: Application.argoproj.io, count: 4}, {ref: Application/matrix-red-south, path: .metadata.annotations.got, equals: red large}]
        - name: two-in-one
          edit: {ref: ApplicationSet/matrix, jq: '.spec.generators[0].matrix.generators[1].list = {elements: [{site: "west"}]}'}
        - name: entry-refused
          eventually:
            resources: [{ref: ApplicationSet/matrix, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: more than one generator}]
        - name: third
          edit: {ref: ApplicationSet/matrix, jq: '.spec.generators[0].matrix.generators |= [.[0], {git: .[1].git}, {list: .[1].list}]'}
        - name: third-refused
          eventually:
            resources: [&error {ref: ApplicationSet/matrix, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: more than two generators}]
        - {name: only-one, edit: {ref: ApplicationSet/matrix, jq: '.spec.generators[0].matrix.generators |= [.[0]]'}}
        - {name: one-refused, eventually: {resources: [{<<: *error, matches: less than two generators}]}}
  - name: parameters
    summary: Each element of the first generator chooses the files of the second, in both syntaxes. A parameter on which both agree is no conflict.
    features: [set-matrix-parameters]
    patches:
      install: [{ref: ApplicationSet/matrix, jq: '.spec.generators[0].matrix.generators[1].git.files[0].path = "sites/{{.team}}/*.yaml"'}]
    steps:
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 2}, *red-north, *blue-south]
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/matrix
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'matrix-{{team}}-{{site}}', annotations: {got: '{{team}} {{size}}'}}}}}
            jq: '.spec.generators[0].matrix.generators |= (.[0].list.elements[0].size = "small" | .[1].git.files[0].path = "sites/{{team}}/*.yaml")'
        - name: generated-again
          eventually:
            resources: [{ref: Application.argoproj.io, count: 2}, {<<: *red-north, equals: red small}, {<<: *blue-south, equals: blue large}]
  - name: same-key
    summary: The first generator's value wins in a Go template, and the conflict is an error in a plain one.
    features: [set-matrix-override]
    patches:
      install: [{ref: ApplicationSet/matrix, jq: '.spec.generators[0].matrix.generators[0].list.elements[0].size = "tiny"'}]
    steps:
      - name: generated
        eventually:
          resources: [{ref: Application/matrix-red-south, path: .metadata.annotations.got, equals: tiny}, *blue-south]
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/matrix
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'matrix-{{team}}-{{site}}', annotations: {got: '{{size}}'}}}}}
        - name: refused
          eventually:
            resources: [{ref: ApplicationSet/matrix, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: duplicate key size}]
  - name: two-files
    summary: In a Go template, one file overrides the defaults in another, key by key at any depth and even with false, and its path wins too.
    features: [set-matrix-override]
    insert:
      generated:
        - name: defaults
          commit:
            files: {sites/red/north.yaml: '{site: north, debug: false, limits: {cpu: 0}}', sites/defaults.yaml: '{size: tiny, debug: true, limits: {cpu: 2, disk: 5}}'}
            patch:
              ref: ApplicationSet/matrix
              merge: {spec: {template: {metadata: {name: 'matrix-{{.path.basename}}-{{.site}}', annotations: {got: '{{.size}} {{.debug}} {{.limits.cpu}} {{.limits.disk}}'}}}}}
              jq: '.spec.generators[0].matrix.generators |= [.[1], (.[1] | .git.files[0].path = "sites/defaults.yaml")]'
        - {name: overridden, eventually: {resources: [{<<: *red-north, equals: tiny false 0 5}, {<<: *blue-south, equals: large true 2 5}]}}
