apiVersion: argocd-conformance/v1
kind: Scenario
name: set-post-selector
summary: A selector beside a generator keeps the parameter sets that match its labels or expressions, in both syntaxes.
labels: [application-sets]
features: [set-post-selector]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: selected}
          spec:
            goTemplate: true
            generators:
              - list: {elements: [{id: labels, size: small, site: {zone: north}}, {id: no-zone, size: small, site: {zone: south}}, {id: no-size, size: large, site: {zone: north}}]}
                selector: {matchLabels: {size: small, site.zone: north}}
              - list: {elements: [{id: in, size: tiny}, {id: no-in, size: large}]}
                selector: {matchExpressions: [{key: size, operator: In, values: [small, tiny]}]}
              - list: {elements: [{id: not-in, size: large}, {id: no-not-in, size: tiny}]}
                selector: {matchExpressions: [{key: size, operator: NotIn, values: [small, tiny]}]}
              - list: {elements: [{id: exists, size: large}, {id: no-exists}]}
                selector: {matchExpressions: [{key: size, operator: Exists}]}
              - matrix:
                  generators:
                    - list: {elements: [{team: red}]}
                    - list: {elements: [{id: missing}, {id: no-missing, size: large}]}
                      selector: {matchExpressions: [{key: size, operator: DoesNotExist}]}
              - list: {elements: [{id: url, url: "https://example.com:8443/a"}, {id: no-url, url: "https://example.com:8443/b"}]}
                selector: {matchLabels: {url: "https://example.com:8443/a"}}
              - matrix: {generators: [{list: {elements: [{team: red}]}}, {list: {elements: [{id: matrix}, {id: no-matrix}]}}]}
                selector: {matchLabels: {team: red, id: matrix}}
              - merge:
                  mergeKeys: [id]
                  generators:
                    - list: {elements: [{id: merge}, {id: no-merge}]}
                    - list: {elements: [{id: merge, size: small}, {id: no-merge, size: small}]}
                      selector: {matchLabels: {id: merge}}
                selector: {matchLabels: {size: small}}
              - list: {elements: [{id: urls, url: "https://example.com:8443/a"}, {id: no-urls, url: "https://example.com:8443/b"}]}
                selector: {matchExpressions: [{key: url, operator: In, values: ["https://example.com/c", "https://example.com:8443/a"]}]}
              - list: {elements: [{id: all, team: red, site: north}, {id: no-team, team: blue, site: north}, {id: no-site, team: red}, {id: no-tiny, team: red, site: north, size: tiny}]}
                selector: {matchLabels: {team: red}, matchExpressions: [{key: site, operator: Exists}, {key: size, operator: NotIn, values: [tiny]}]}
              - list: {elements: [{id: no-match}]}
                selector: {matchLabels: {id: other}}
              - list: {elements: [{id: empty}]}
                selector: {}
              - list: {elements: [{id: typed, live: true, racks: 3}, {id: no-typed, live: false, racks: 3}]}
                selector: {matchLabels: {live: "true", racks: "3"}}
              - list: {elements: [{id: blank, size: ""}, {id: no-blank}]}
                selector: {matchExpressions: [{key: size, operator: Exists}]}
            template:
              metadata: {name: 'selected-{{.id}}'}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/selected, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - &count {ref: Application.argoproj.io, count: 13}
        - &names {ref: Application.argoproj.io, path: .metadata.name, matches: '^selected-(labels|in|not-in|exists|missing|url|matrix|merge|urls|all|empty|typed|blank)$'}
  # The plain syntax takes only text as an element's value.
  - name: plain-syntax
    edit:
      ref: ApplicationSet/selected
      merge: {spec: {goTemplate: false, template: {metadata: {name: 'selected-{{id}}', annotations: {syntax: plain}}}}}
      jq: |
        .spec.generators |= (.[0].list.elements[] |= {id, size, values: .site} | .[0].selector.matchLabels = {size: "small", "values.zone": "north"})
        | .spec.generators[].list.elements[]?[] |= if type == "object" then . else tostring end
  - name: same-in-plain
    eventually:
      resources: [*done, *count, *names, {ref: Application.argoproj.io, path: .metadata.annotations.syntax, equals: plain}]
  - name: no-values
    edit: {ref: ApplicationSet/selected, jq: '.spec.generators[1].selector.matchExpressions[0].values = []'}
  - name: refused
    eventually: &refused
      resources: [{ref: ApplicationSet/selected, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: label selector}]
  - {name: mend, edit: {ref: ApplicationSet/selected, jq: 'del(.spec.generators[1])'}}
  - {name: mended, eventually: {resources: [*done]}}
  - {name: none-to-avoid, edit: {ref: ApplicationSet/selected, jq: '.spec.generators[1].selector.matchExpressions[0].values = []'}}
  - {name: refused-too, eventually: *refused}
