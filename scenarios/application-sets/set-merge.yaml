apiVersion: argocd-conformance/v1
kind: Scenario
name: set-merge
summary: Later generators of a merge override the parameter sets of the first that agree on all merge keys.
labels: [application-sets]
features: [set-merge]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: merge}
          spec:
            goTemplate: true
            generators:
              - merge:
                  mergeKeys: [team, site]
                  generators:
                    - list:
                        elements:
                          - {team: red, site: north, a: first, b: first, c: first}
                          - {team: red, site: south, a: first, b: first, c: first}
                    - list: {elements: [{team: red, site: north, b: second, c: second}, {team: blue, site: south, b: second}]}
                    - list: {elements: [{team: red, site: north, c: third}]}
            template:
              metadata: {name: 'merge-{{.team}}-{{.site}}', annotations: {got: '{{.a}} {{.b}} {{.c}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - {ref: ApplicationSet/merge, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 2}
        - {ref: Application/merge-red-north, path: .metadata.annotations.got, equals: first second third}
        - {ref: Application/merge-red-south, path: .metadata.annotations.got, equals: first first first}
  # Only the plain syntax can merge on a nested key.
  - name: plain-syntax
    edit:
      ref: ApplicationSet/merge
      merge: {spec: {goTemplate: false, template: {metadata: {name: 'merge-{{team}}-{{values.site}}', annotations: {got: 'plain {{a}} {{b}} {{c}}'}}}}}
      jq: '.spec.generators[0].merge |= (.mergeKeys = ["team", "values.site"] | .generators[].list.elements[] |= (.values = {site} | del(.site)))'
  - name: generated-again
    eventually:
      resources:
        - {ref: Application.argoproj.io, count: 2}
        - {ref: Application/merge-red-north, path: .metadata.annotations.got, equals: plain first second third}
        - {ref: Application/merge-red-south, path: .metadata.annotations.got, equals: plain first first first}
  - name: nested-key-in-go
    edit: {ref: ApplicationSet/merge, merge: {spec: {goTemplate: true, template: {metadata: {name: 'merge-{{.team}}-{{.values.site}}', annotations: {got: '{{.a}}'}}}}}}
  - name: key-not-seen
    eventually:
      resources: [&error {ref: ApplicationSet/merge, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: not unique}]
  - name: two-in-one
    edit: {ref: ApplicationSet/merge, jq: '.spec.generators[0].merge.generators[2].clusters = {}'}
  - name: refused
    eventually:
      resources: [{<<: *error, matches: more than one generator}]
