apiVersion: argocd-conformance/v1
kind: Scenario
name: set-ignore-differences
summary: A set undoes edits to its Applications, except in the fields that it is told to ignore.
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
          metadata: {name: ignoring}
          spec:
            generators: [{list: {elements: [{id: red}, {id: blue}]}}]
            template:
              metadata: {name: 'ignoring-{{id}}'}
              spec: {source: {path: app, targetRevision: HEAD}, syncPolicy: {syncOptions: [Validate=false]}, revisionHistoryLimit: 1}
  - name: generated
    eventually:
      resources: [{ref: Application.argoproj.io, count: 2}]
  # No rule covers the limit, so its return shows that the set has seen the edit.
  - name: edit-red
    edit: {ref: Application/ignoring-red, merge: &edit {spec: {source: {targetRevision: main, helm: {values: "size: 2"}}, syncPolicy: null, revisionHistoryLimit: 2}}}
  - name: edit-blue
    edit: {ref: Application/ignoring-blue, merge: *edit}
  - name: outcome
    eventually:
      resources:
        - ref: Application.argoproj.io
          path: &fields .spec | [.revisionHistoryLimit, .source.targetRevision, .syncPolicy.syncOptions]
          equals: &undone [1, HEAD, [Validate=false]]
variants:
  - name: no-rules
    summary: Every edit is undone.
    control: true
    features: [set-ignore-differences]
  - name: rules
    summary: A pointer and an expression each keep their field as it was edited, so auto-sync can be turned off by hand.
    features: [set-ignore-differences]
    patches:
      install:
        - ref: ApplicationSet/ignoring
          merge:
            spec:
              ignoreApplicationDifferences: [{jsonPointers: [/spec/info, /spec/syncPolicy]}, {jqPathExpressions: [.spec.info, .spec.source.targetRevision]}]
              template: {spec: {syncPolicy: {automated: {prune: true}}}}
    steps:
      - name: outcome
        eventually:
          resources: [{ref: Application.argoproj.io, path: *fields, equals: [1, main, null]}, {ref: Application.argoproj.io, path: .spec.syncPolicy.automated, absent: true}]
    insert:
      outcome:
        - name: change-template
          edit:
            ref: ApplicationSet/ignoring
            merge: {spec: {template: {spec: {source: {targetRevision: refs/heads/main}, syncPolicy: {automated: null}, revisionHistoryLimit: 3}}}}
            jq: '.spec.generators[0].list.elements += [{id: "green"}]'
        - name: only-when-created
          eventually:
            resources:
              - {ref: Application/ignoring-red, path: *fields, equals: [3, main, null]}
              - {ref: Application/ignoring-green, path: *fields, equals: [3, refs/heads/main, [Validate=false]]}
  - name: list-item
    summary: An ignored field of one source is kept until another source differs, because a list is replaced whole.
    features: [set-ignore-differences]
    patches:
      install:
        - ref: ApplicationSet/ignoring
          merge:
            spec:
              ignoreApplicationDifferences: [{jqPathExpressions: ['.spec.sources[] | select(.path == "app").targetRevision']}]
              template:
                spec:
                  source: null
                  sources: [{path: app, targetRevision: HEAD}, {ref: other, targetRevision: HEAD}]
    steps:
      - name: edit-red
        edit: {ref: Application/ignoring-red, jq: '.spec.revisionHistoryLimit = 2 | .spec.sources[0].targetRevision = "main"'}
      - name: edit-blue
        edit: {ref: Application/ignoring-blue, jq: '.spec.revisionHistoryLimit = 2 | .spec.sources[].targetRevision = "main"'}
      - name: outcome
        eventually:
          resources:
            - {ref: Application/ignoring-red, path: &revisions '.spec | [.revisionHistoryLimit, .sources[].targetRevision]', equals: [1, main, HEAD]}
            - {ref: Application/ignoring-blue, path: '.spec.sources[].targetRevision == "main"', equals: false}
    insert:
      outcome:
        - name: as-in-template
          eventually:
            resources: [{ref: Application/ignoring-blue, path: *revisions, equals: [1, HEAD, HEAD]}]
    known:
      - cause: defect
        failsAt: as-in-template
        matching:
          resources: [{ref: Application/ignoring-blue, path: *revisions, equals: [1, null, HEAD]}]
        symptom: When the list is replaced, the ignored field is dropped, where the docs say that it gets the template's value.
        advice: Ignore the whole list, or set the field again after each change to the list.
        link: https://github.com/argoproj/argo-cd/issues/16605
  - name: named
    summary: A rule with a name leaves the other Application to the set.
    features: [set-ignore-differences-by-name]
    patches:
      install:
        - ref: ApplicationSet/ignoring
          merge:
            spec:
              ignoreApplicationDifferences:
                - {name: ignoring-red, jsonPointers: [/spec/source/targetRevision]}
                - {name: ignoring-blue, jqPathExpressions: [.spec.source.helm.values]}
              template: {spec: {source: {helm: {releaseName: shop, values: "size: 1"}}}}
    steps:
      - name: outcome
        eventually:
          resources:
            - {ref: Application/ignoring-red, path: *fields, equals: [1, main, [Validate=false]]}
            - {ref: Application/ignoring-blue, path: *fields, equals: *undone}
            - {ref: Application/ignoring-red, path: .spec.source.helm.values, equals: "size: 1"}
            - {ref: Application/ignoring-blue, path: .spec.source.helm.values, equals: "size: 2"}
  - name: unnamed
    summary: The same rule without a name applies to both.
    control: true
    features: [set-ignore-differences-by-name]
    patches:
      install: [{ref: ApplicationSet/ignoring, merge: {spec: {ignoreApplicationDifferences: [{jsonPointers: [/spec/source/targetRevision]}]}}}]
    steps:
      - name: outcome
        eventually:
          resources: [{ref: Application.argoproj.io, path: *fields, equals: [1, main, [Validate=false]]}]
