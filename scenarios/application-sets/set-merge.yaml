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
                    - list: {elements: [{team: red, site: north, b: second, c: second}, {team: blue, site: south, b: second}, {team: Red, site: South, b: second}, {team: south, site: red, b: second}]}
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
  # The last generator may match what the one before did not, add a key, and override with empty text or false.
  - name: more-overrides
    edit:
      ref: ApplicationSet/merge
      merge: {spec: {template: {metadata: {annotations: {more: '[{{.d}}] {{.e}} {{.f}}'}}}}}
      jq: |
        .spec.generators[0].merge.generators |= (
          .[0].list.elements[1] += {d: "first", e: true} | .[2].list.elements += [{team: "red", site: "south", d: "", e: false, f: "third"}])
  - {name: overridden, eventually: {resources: [{ref: Application/merge-red-south, path: .metadata.annotations.more, equals: '[] false third'}]}}
  # Only the plain syntax can merge on a nested key.
  - name: plain-syntax
    edit:
      ref: ApplicationSet/merge
      merge: {spec: {goTemplate: false, template: {metadata: {name: 'merge-{{team}}-{{values.site}}', annotations: {got: 'plain {{a}} {{b}} {{c}}', more: '[{{d}}] {{f}}'}}}}}
      jq: '.spec.generators[0].merge |= (.mergeKeys = ["team", "values.site"] | .generators[].list.elements[] |= (.values = {site} | del(.site, .e)))'
  - name: generated-again
    eventually:
      resources:
        - {ref: Application.argoproj.io, count: 2}
        - {ref: Application/merge-red-north, path: .metadata.annotations.got, equals: plain first second third}
        - {ref: Application/merge-red-south, path: .metadata.annotations.got, equals: plain first first first}
        - {ref: Application/merge-red-south, path: .metadata.annotations.more, equals: '[] third'}
  - name: nested-key-in-go
    edit: {ref: ApplicationSet/merge, merge: {spec: {goTemplate: true, template: {metadata: {name: 'merge-{{.team}}-{{.values.site}}', annotations: {got: '{{.a}}', more: null}}}}}}
  - name: key-not-seen
    eventually:
      resources: [&error {ref: ApplicationSet/merge, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: not unique}]
  - name: twins-in-override
    edit:
      ref: ApplicationSet/merge
      jq: '.spec.generators[0].merge |= (.mergeKeys = ["team"] | .generators[0].list.elements |= [.[0]] | .generators[2].list.elements = [{team: "twin"}, {team: "twin"}])'
  - {name: twins-refused, eventually: {resources: [{<<: *error, matches: not unique.*twin}]}}
  - {name: no-keys, edit: {ref: ApplicationSet/merge, jq: '.spec.generators[0].merge.mergeKeys = []'}}
  - {name: keys-required, eventually: {resources: [{<<: *error, matches: no merge keys}]}}
  - name: two-in-one
    edit: {ref: ApplicationSet/merge, jq: '.spec.generators[0].merge.generators[2].clusters = {}'}
  - name: refused
    eventually:
      resources: [{<<: *error, matches: more than one generator}]
  - {name: only-one, edit: {ref: ApplicationSet/merge, jq: '.spec.generators[0].merge.generators |= [.[0]]'}}
  - {name: one-refused, eventually: {resources: [{<<: *error, matches: less than two generators}]}}
