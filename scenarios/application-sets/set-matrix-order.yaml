apiVersion: argocd-conformance/v1
kind: Scenario
name: set-matrix-order
summary: Parameters pass from the first generator of a matrix to the second, and neither back nor in a circle.
labels: [application-sets]
features: [set-matrix-parameters]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}", sites/second/site.yaml: "size: small", sites/third/site.yaml: "size: large"}
      manifests:
        - &set
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: order-labels}
          spec: &spec
            goTemplate: true
            generators:
              - matrix:
                  generators:
                    - &files {git: {files: [{path: sites/*/site.yaml}]}}
                    - &by-label {clusters: {selector: {matchLabels: {cluster: '{{.path.basename}}'}}}}
            template:
              metadata: {name: 'order-labels-{{.size}}', annotations: {got: '{{.name}} {{.path.path}}'}}
              spec: &app {source: {path: app}}
        - <<: *set
          metadata: {name: order-others}
          spec:
            <<: *spec
            generators:
              - matrix: {generators: [*files, {clusters: {selector: {matchExpressions: [{key: cluster, operator: In, values: ['{{.path.basename}}']}]}}}]}
              - matrix: {generators: [&second {clusters: {selector: {matchLabels: {cluster: second}}}}, {git: {directories: [{path: 'sites/{{.name}}'}]}}]}
              - matrix: {generators: [*second, {list: {elements: [{size: 'of-{{.name}}'}]}}]}
            template: {metadata: {name: 'order-others-{{.size | default "folder"}}'}, spec: *app}
  - name: generated
    eventually:
      resources:
        - {ref: Application.argoproj.io, count: 4}
        - {ref: Application/order-labels-small, path: .metadata.annotations.got, equals: second sites/second}
        - {ref: Application.argoproj.io, path: .metadata.name, matches: '^order-(labels-small|others-(small|folder|of-second))$'}
variants:
  - name: forward
    summary: A file chooses clusters by a label or an expression, and a cluster chooses a folder or fills in an element.
  - name: further-fields
    summary: They also fill in a repository and its revision, and the generators of a nested matrix or merge.
    insert:
      generated:
        - {name: other-repository, commit: {repo: sites, files: {site.yaml: "size: on-main"}}}
        - {name: other-branch, commit: {repo: sites, branch: next, files: {site.yaml: "size: on-next"}}}
        - name: fill-in
          edit:
            ref: ApplicationSet/order-others
            merge:
              spec:
                generators:
                  - matrix:
                      generators:
                        - list: {elements: [{url: "scenario://sites", branch: main}, {url: "scenario://sites", branch: next}]}
                        - git: {repoURL: '{{.url}}', revision: '{{.branch}}', files: [{path: site.yaml}]}
                  - matrix: {generators: [*second, {matrix: {generators: [{list: {elements: [{from: '{{.name}}'}]}}, {list: {elements: [{size: 'matrix-{{.name}}'}]}}]}}]}
                  - matrix: {generators: [*second, {merge: {mergeKeys: [size], generators: [{list: {elements: [{size: 'merge-{{.name}}'}]}}, {list: {elements: []}}]}}]}
        - name: filled-in
          eventually:
            resources:
              - {ref: Application.argoproj.io, count: 5}
              - {ref: Application.argoproj.io, path: .metadata.name, matches: '^order-(labels-small|others-(on-main|on-next|matrix-second|merge-second))$'}
  - name: backward
    summary: A selector that needs the files after it is an error, and so it is if the files need the cluster in turn, in both syntaxes.
    control: true
    insert:
      generated:
        - name: swap
          edit: {ref: ApplicationSet/order-labels, jq: '.spec.generators[0].matrix.generators |= reverse'}
        - name: circles
          apply:
            manifests:
              - <<: *set
                metadata: {name: order-circle}
                spec:
                  <<: *spec
                  generators: [{matrix: {generators: [*by-label, &by-name {git: {files: [{path: 'sites/{{.name}}**/site.yaml'}]}}]}}]
                  template: {metadata: {name: order-circle}, spec: *app}
              - <<: *set
                metadata: {name: order-circle-plain}
                spec:
                  generators:
                    - matrix: {generators: [{clusters: {selector: {matchLabels: {cluster: '{{path.basename}}'}}}}, {git: {files: [{path: 'sites/{{name}}/site.yaml'}]}}]}
                  template: {metadata: {name: order-circle-plain}, spec: *app}
              # A pattern is taken as it is written, so these two find no file.
              - <<: *set
                metadata: {name: order-files-first}
                spec:
                  <<: *spec
                  generators: [{matrix: {generators: [*by-name, *by-label]}}, {matrix: {generators: [*by-name, *second]}}]
                  template: {metadata: {name: order-files-first}, spec: *app}
        - name: refused
          eventually:
            resources:
              - {ref: ApplicationSet/order-labels, path: &error '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: Invalid value.*path.basename}
              - {ref: ApplicationSet/order-circle, path: *error, matches: Invalid value.*path.basename}
              - {ref: ApplicationSet/order-circle-plain, path: *error, matches: Invalid value.*path.basename}
              - {ref: ApplicationSet/order-files-first, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
              - {ref: Application.argoproj.io, count: 4}
