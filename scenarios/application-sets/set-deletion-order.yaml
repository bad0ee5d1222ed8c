apiVersion: argocd-conformance/v1
kind: Scenario
name: set-deletion-order
summary: A deleted set deletes its Applications all at once, or by its steps in reverse.
labels: [application-sets]
features: [set-reverse-deletion]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: ordered}
          spec:
            generators: [{list: {elements: [{id: first}, {id: second}, {id: third}]}}]
            strategy:
              type: RollingSync
              deletionOrder: Reverse
              rollingSync:
                steps:
                  - {matchExpressions: [{key: stage, operator: In, values: [first]}], maxUpdate: 0}
                  - {matchExpressions: [{key: stage, operator: In, values: [second]}]}
                  - {matchExpressions: [{key: stage, operator: In, values: [third]}]}
            template:
              metadata: {name: 'ordered-{{id}}', labels: {stage: '{{id}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Application.argoproj.io, count: 3}]
  - name: delete-set
    delete: {ref: ApplicationSet/ordered}
  - name: deleted
    eventually:
      within: 90s
      order:
        - {ref: Application/ordered-third, path: &deleting .metadata.deletionTimestamp != null, equals: true}
        - {ref: Application/ordered-second, path: *deleting, equals: true}
        - {ref: Application/ordered-first, path: *deleting, equals: true}
        - {ref: ApplicationSet/ordered, absent: true}
variants:
  - name: reverse
    summary: The last step goes first, and the set, which has given itself a finalizer, goes last.
    known:
      - &no-finalizer
        cause: defect
        argocd: "<3.3.0"
        failsAt: deleted
        matching: {order: [{ref: ApplicationSet/ordered, absent: true}, {ref: Application/ordered-first, path: *deleting, equals: true}]}
        symptom: The set gives itself no finalizer, so it goes at once, and its Applications follow in any order.
        advice: Upgrade to 3.3.0, or give the set the finalizer resources-finalizer.argocd.argoproj.io yourself.
        link: https://github.com/argoproj/argo-cd/pull/25125
  - name: by-steps
    summary: The order is that of the steps, not of the names or the elements, and a set whose finalizer is replaced gets it back.
    patches:
      install:
        - ref: ApplicationSet/ordered
          jq: '.spec.strategy.rollingSync.steps |= ([.[1], .[0], .[2]] | .[0].maxUpdate = 0)'
    insert:
      generated:
        - {name: replace-finalizer, edit: {ref: ApplicationSet/ordered, merge: {metadata: {finalizers: [example.com/hold]}}}}
        - {name: finalizer, eventually: {resources: [{ref: ApplicationSet/ordered, path: .metadata.finalizers, equals: [example.com/hold, resources-finalizer.argocd.argoproj.io]}]}}
    steps:
      - name: deleted
        eventually:
          within: 90s
          order:
            - {ref: Application/ordered-third, path: *deleting, equals: true}
            - {ref: Application/ordered-first, path: *deleting, equals: true}
            - {ref: Application/ordered-second, path: *deleting, equals: true}
            - {ref: ApplicationSet/ordered, path: .metadata.finalizers, equals: [example.com/hold]}
    known:
      - <<: *no-finalizer
        failsAt: finalizer
        matching: {resources: [{ref: ApplicationSet/ordered, path: .metadata.finalizers, equals: [example.com/hold]}]}
  - name: finalizer-first
    summary: The set gives itself the finalizer before it makes any Application.
    omit: [delete-set, deleted]
    steps:
      - name: generated
        eventually:
          order: [{ref: ApplicationSet/ordered, path: .metadata.finalizers, equals: [resources-finalizer.argocd.argoproj.io]}, {ref: Application/ordered-first}]
    known:
      - <<: *no-finalizer
        failsAt: generated
        matching:
          order: [{ref: ApplicationSet/ordered}, {ref: Application/ordered-first}]
          resources: [&bare {ref: ApplicationSet/ordered, path: .metadata.finalizers | length, equals: 0}]
  - name: not-enabled
    summary: Unless progressive syncs are enabled, the set gives itself no finalizer.
    control: true
    settings: {params: {applicationsetcontroller.enable.progressive.syncs: "false"}}
    omit: [delete-set, deleted]
    insert: &no-finalizer-added
      generated: [{name: no-finalizer, consistently: {resources: [*bare]}}]
  - name: dropped-at-once
    summary: With the default order it gives itself none either, and the Applications of dropped elements do not wait for each other.
    control: true
    patches:
      install:
        - ref: ApplicationSet/ordered
          merge: {spec: {strategy: {deletionOrder: null}, template: {metadata: {finalizers: [example.com/hold]}}}}
    insert: *no-finalizer-added
    steps:
      - {name: delete-set, edit: {ref: ApplicationSet/ordered, jq: 'del(.spec.generators[0].list.elements[0, 2])'}}
      - name: deleted
        eventually:
          resources:
            - {ref: Application/ordered-first, path: *deleting, equals: true}
            - {ref: Application/ordered-second, path: *deleting, equals: false}
            - {ref: Application/ordered-third, path: *deleting, equals: true}
  - name: all-at-once
    summary: By default the set goes first, and no Application waits for another.
    control: true
    patches:
      install:
        - ref: ApplicationSet/ordered
          merge: {spec: {strategy: {deletionOrder: null}, template: {metadata: {finalizers: [example.com/hold]}}}}
    steps: &unordered
      - name: deleted
        eventually:
          resources:
            - {ref: ApplicationSet/ordered, absent: true}
            - {ref: Application.argoproj.io, count: 3}
            - {ref: Application.argoproj.io, path: *deleting, equals: true}
  - name: not-rolling
    summary: So it does with Reverse, unless the type is RollingSync.
    control: true
    patches:
      install:
        - ref: ApplicationSet/ordered
          merge: {spec: {strategy: {type: AllAtOnce}, template: {metadata: {finalizers: [example.com/hold]}}}}
    steps: *unordered
  - name: no-steps
    summary: So it does with Reverse and no steps.
    control: true
    patches:
      install:
        - ref: ApplicationSet/ordered
          merge: {spec: {strategy: {rollingSync: null}, template: {metadata: {finalizers: [example.com/hold]}}}}
    steps: *unordered
  - name: default-written-out
    summary: So it does with the order AllAtOnce.
    control: true
    patches:
      install:
        - ref: ApplicationSet/ordered
          merge: {spec: {strategy: {deletionOrder: AllAtOnce}, template: {metadata: {finalizers: [example.com/hold]}}}}
    steps: *unordered
