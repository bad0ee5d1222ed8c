apiVersion: argocd-conformance/v1
kind: Scenario
name: set-preserved-fields
summary: A set removes the metadata that others add to its Applications, except what it is to preserve.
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
          metadata: {name: preserving}
          spec:
            generators: [{list: {elements: [{id: red}]}}]
            syncPolicy: {preserveResourcesOnDeletion: true}
            template:
              # Otherwise the application controller would take the request for a refresh, and drop the finalizers of hooks that the app lacks.
              metadata: {name: preserving, annotations: {argocd.argoproj.io/skip-reconcile: "true"}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources: [{ref: Application/preserving}]
  - name: add
    edit:
      ref: Application/preserving
      merge:
        metadata:
          annotations: {test.set: a, test.global: a, test.other: a}
          labels: {test.set: a, test.global: a, test.other: a}
          finalizers: [example.com/other]
  - name: outcome
    eventually:
      resources:
        - ref: Application/preserving
          path: &left '.metadata | [.annotations, .labels | [. // {} | keys[] | select(startswith("test."))]]'
          equals: [[], []]
        - {ref: Application/preserving, path: .metadata.finalizers | length, equals: 0}
variants:
  - name: nothing-listed
    summary: Annotations, labels and finalizers of others are all removed.
    control: true
    features: [set-preserved-annotations, set-preserved-labels, set-preserved-globally, set-preserved-state, set-preserved-post-delete, set-preserved-pre-delete]
  - name: annotations
    summary: A listed annotation stays, and a label of the same name does not.
    features: [set-preserved-annotations]
    patches:
      install: [{ref: ApplicationSet/preserving, merge: {spec: {preservedFields: {annotations: [test.unused, test.set]}}}}]
    steps:
      - {name: outcome, eventually: {resources: [{ref: Application/preserving, path: *left, equals: [[test.set], []]}]}}
    insert:
      outcome:
        - &rival {name: rival, edit: {ref: ApplicationSet/preserving, merge: {spec: {template: {metadata: {annotations: {test.set: b}, labels: {test.set: b}}}}}}}
        - {name: as-it-was, eventually: {resources: [&values {ref: Application/preserving, path: '.metadata | [.annotations, .labels | .["test.set"]]', equals: [a, b]}]}}
  - name: labels
    summary: A listed label stays, and an annotation of the same name does not.
    features: [set-preserved-labels]
    patches:
      install: [{ref: ApplicationSet/preserving, merge: {spec: {preservedFields: {labels: [test.unused, test.set]}}}}]
    steps:
      - {name: outcome, eventually: {resources: [{ref: Application/preserving, path: *left, equals: [[], [test.set]]}]}}
    insert:
      outcome: [*rival, {name: as-it-was, eventually: {resources: [{<<: *values, equals: [b, a]}]}}]
  - name: ignored
    summary: Ignore rules keep an annotation and a label too.
    features: [set-ignore-differences]
    patches:
      install:
        - ref: ApplicationSet/preserving
          merge:
            spec:
              ignoreApplicationDifferences: [{jsonPointers: [/metadata/annotations/test.set], jqPathExpressions: ['.metadata.labels["test.global"]']}]
              template: {metadata: {labels: {team: red}}}
    steps:
      - {name: outcome, eventually: {resources: [{ref: Application/preserving, path: *left, equals: [[test.set], [test.global]]}]}}
  - name: global
    summary: What the controller lists stays, besides what the set lists.
    features: [set-preserved-globally]
    settings:
      params:
        applicationsetcontroller.global.preserved.annotations: test.unused,test.global
        applicationsetcontroller.global.preserved.labels: test.unused,test.global
    patches:
      install: [{ref: ApplicationSet/preserving, merge: {spec: {preservedFields: {annotations: [test.set]}}}}]
    steps:
      - {name: outcome, eventually: {resources: [{ref: Application/preserving, path: *left, equals: [[test.global, test.set], [test.global]]}]}}
    insert:
      outcome:
        - {name: list-label, edit: {ref: ApplicationSet/preserving, merge: {spec: {preservedFields: {labels: [test.set]}, template: {metadata: {labels: {team: red}}}}}}}
        - {name: label-listed, eventually: {resources: [{ref: Application/preserving, path: .metadata.labels.team, equals: red}]}}
        - {name: add-again, edit: {ref: Application/preserving, merge: {metadata: {labels: {test.set: a, test.other: a}}}}}
        - {name: both-lists, eventually: {resources: [{ref: Application/preserving, path: *left, equals: [[test.global, test.set], [test.global, test.set]]}]}}
        - {name: list-nothing, edit: {ref: ApplicationSet/preserving, jq: del(.spec.preservedFields)}}
        - {name: only-global, eventually: {resources: [{ref: Application/preserving, path: *left, equals: [[test.global], [test.global]]}]}}
  - name: state
    summary: The annotations of notifications and of a refresh stay without being listed.
    features: [set-preserved-state]
    steps:
      - name: add
        edit:
          ref: Application/preserving
          merge: {metadata: {annotations: {test.other: a, notified.notifications.argoproj.io: '{}', argocd.argoproj.io/refresh: hard}}}
      - name: outcome
        eventually:
          resources:
            - ref: Application/preserving
              path: .metadata.annotations | [.["test.other", "notified.notifications.argoproj.io", "argocd.argoproj.io/refresh"]]
              equals: [null, '{}', hard]
  - name: post-delete
    summary: The finalizers of a PostDelete hook stay, and another does not.
    features: [set-preserved-post-delete]
    steps:
      - name: add
        edit:
          ref: Application/preserving
          merge: {metadata: {finalizers: [example.com/other, post-delete-finalizer.argocd.argoproj.io, post-delete-finalizer.argocd.argoproj.io/cleanup]}}
      - name: outcome
        eventually:
          resources:
            - {ref: Application/preserving, path: .metadata.finalizers, equals: [post-delete-finalizer.argocd.argoproj.io, post-delete-finalizer.argocd.argoproj.io/cleanup]}
  - name: pre-delete
    summary: The finalizers of a PreDelete hook stay, and another does not.
    links: [https://github.com/argoproj/argo-cd/pull/25539]
    features: [set-preserved-pre-delete]
    steps:
      - name: add
        edit:
          ref: Application/preserving
          merge: {metadata: {finalizers: [example.com/other, pre-delete-finalizer.argocd.argoproj.io, pre-delete-finalizer.argocd.argoproj.io/cleanup]}}
      - name: outcome
        eventually:
          resources:
            - {ref: Application/preserving, path: .metadata.finalizers, equals: [pre-delete-finalizer.argocd.argoproj.io, pre-delete-finalizer.argocd.argoproj.io/cleanup]}
