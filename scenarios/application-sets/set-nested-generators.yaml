apiVersion: argocd-conformance/v1
kind: Scenario
name: set-nested-generators
summary: A matrix or a merge may hold another.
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
          metadata: {name: nested}
          spec:
            generators:
              - matrix:
                  generators:
                    - list: {elements: [{team: red}]}
                    - merge:
                        mergeKeys: [site]
                        generators:
                          - list: {elements: [{site: north, size: small}, {site: south, size: small}]}
                          - list: {elements: [{site: north, size: large}]}
              - merge:
                  mergeKeys: [site]
                  generators:
                    - matrix:
                        generators:
                          - list: {elements: [{site: north, size: small}, {site: south, size: small}]}
                          - list: {elements: [{team: blue}]}
                    - list: {elements: [{site: north, size: huge}]}
            template:
              metadata: {name: 'nested-{{team}}-{{site}}', annotations: {got: '{{size}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/nested, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 4}
        - &red {ref: Application/nested-red-north, path: .metadata.annotations.got, equals: large}
        - &blue {ref: Application/nested-blue-north, path: .metadata.annotations.got, equals: huge}
variants:
  - name: one-level
    summary: One level of nesting works, and a second is an error.
    features: [set-nested-generators]
    insert:
      generated:
        - name: nest-deeper
          edit: {ref: ApplicationSet/nested, jq: '.spec.generators[0] |= {matrix: {generators: [., {list: {elements: [{level: "three"}]}}]}}'}
        - &refused
          name: refused
          eventually:
            resources: [{ref: ApplicationSet/nested, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: child generator}]
  - name: same-kind
    summary: A matrix may hold a matrix, and a merge a merge, but not a third.
    features: [set-nested-generators]
    patches:
      install:
        - ref: ApplicationSet/nested
          jq: |
            .spec.generators |= [
              {matrix: {generators: [.[1].merge.generators[0], {list: {elements: [{in: "matrix"}]}}]}},
              {merge: {mergeKeys: ["site"], generators: [.[0].matrix.generators[1], {list: {elements: [{site: "north", team: "red"}, {site: "south", team: "red"}]}}]}}]
    steps:
      - {name: generated, eventually: {resources: [*done, {ref: Application.argoproj.io, count: 4}, *red, {<<: *blue, equals: small}]}}
    insert:
      generated:
        - {name: nest-deeper, edit: {ref: ApplicationSet/nested, jq: '.spec.generators[1] |= {merge: {mergeKeys: ["site"], generators: [., {list: {elements: []}}]}}'}}
        - *refused
  - name: selectors-asked-for
    summary: With applyNestedSelectors, a selector on an innermost generator filters it.
    features: [set-nested-selectors]
    patches:
      install:
        - &select
          ref: ApplicationSet/nested
          jq: |
            (.spec.generators[0].matrix.generators[1].merge, .spec.generators[1].merge.generators[0].matrix).generators[0].selector = {matchLabels: {site: "north"}}
        - {ref: ApplicationSet/nested, merge: {spec: {applyNestedSelectors: true}}}
    steps: &filtered
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 2}, *red, *blue]
  - name: selectors
    summary: Such a selector also filters without that field.
    features: [set-nested-selectors]
    patches: {install: [*select]}
    steps: *filtered
    known:
      - cause: change
        argocd: "<3.0.0"
        failsAt: generated
        matching:
          resources: [{ref: Application.argoproj.io, count: 4}]
        symptom: Selectors in a nested matrix or merge are ignored.
        advice: Set applyNestedSelectors to true.
