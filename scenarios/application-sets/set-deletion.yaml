apiVersion: argocd-conformance/v1
kind: Scenario
name: set-deletion
summary: What goes with a set depends on its owner references and on finalizers.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {red/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: red}", blue/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: blue}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: deletion}
          spec:
            generators: [{list: {elements: [{id: red}, {id: blue}]}}]
            template:
              metadata: {name: 'deletion-{{id}}'}
              spec: {source: {path: '{{id}}'}, syncPolicy: {automated: {}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/red}
        - {ref: ConfigMap/blue}
        # A deletion leaves the objects that the controller has not yet seen.
        - {ref: Application.argoproj.io, path: '.status | [.operationState.phase, .sync.status]', equals: [Succeeded, Synced]}
  - name: drop-element
    edit: {ref: ApplicationSet/deletion, jq: 'del(.spec.generators[0].list.elements[1])'}
  - name: dropped
    eventually:
      resources:
        - {ref: Application/deletion-blue, absent: true}
        - {ref: ConfigMap/blue, absent: true}
        - {ref: ConfigMap/red}
        - {ref: Application/deletion-red, path: '.metadata | [.ownerReferences[] | .kind, .name] + .finalizers', equals: [ApplicationSet, deletion, resources-finalizer.argocd.argoproj.io]}
  - name: delete-set
    delete: {ref: ApplicationSet/deletion}
  - name: deleted
    eventually:
      resources: [{ref: Application.argoproj.io, count: 0}, {ref: ConfigMap/red, absent: true}]
variants:
  - name: cascade
    summary: An Application goes with its element or its set, and takes its objects along.
    features: [set-deletion]
  - name: orphan
    summary: A set that is deleted without cascading leaves its Applications, whose finalizers still work.
    control: true
    features: [set-deletion, set-preserve-resources]
    omit: [drop-element, dropped]
    steps:
      - name: delete-set
        delete: {ref: ApplicationSet/deletion, orphan: true}
      - &released
        name: deleted
        eventually:
          resources:
            - {ref: ApplicationSet/deletion, absent: true}
            - {ref: Application.argoproj.io, count: 2}
            - {ref: Application.argoproj.io, path: '.metadata | [(.ownerReferences | length), .deletionTimestamp]', equals: [0, null]}
            - {ref: ConfigMap/red}
    insert:
      deleted:
        - name: delete-app
          delete: {ref: Application/deletion-red}
        - name: app-deleted
          eventually:
            resources: [{ref: ConfigMap/red, absent: true}, {ref: ConfigMap/blue}]
  - name: preserve-resources
    summary: The Applications go, and their objects stay.
    features: [set-preserve-resources]
    patches:
      install: [{ref: ApplicationSet/deletion, merge: {spec: {syncPolicy: {preserveResourcesOnDeletion: true}}}}]
    steps:
      - name: dropped
        eventually:
          resources: [{ref: Application/deletion-blue, absent: true}, {ref: ConfigMap/blue}]
      - name: deleted
        eventually:
          resources: [{ref: Application.argoproj.io, count: 0}, {ref: ConfigMap/red}, {ref: ConfigMap/blue}]
  - name: preserve-later
    summary: The finalizer leaves and returns as the option is turned on and off, also with a Go template.
    features: [set-preserve-resources]
    omit: [drop-element, dropped]
    insert:
      deployed:
        - name: turn-on
          edit:
            ref: ApplicationSet/deletion
            merge: {spec: {goTemplate: true, syncPolicy: {preserveResourcesOnDeletion: true}, template: {metadata: {name: 'deletion-{{.id}}'}, spec: {source: {path: '{{.id}}'}}}}}
        - {name: no-finalizer, eventually: {resources: [&finalizers {ref: Application.argoproj.io, path: .metadata.finalizers | length, equals: 0}]}}
        - {name: turn-off, edit: {ref: ApplicationSet/deletion, merge: {spec: {syncPolicy: {preserveResourcesOnDeletion: false}}}}}
        - {name: finalizer, eventually: {resources: [{<<: *finalizers, equals: 1}]}}
  - name: policy-and-finalizer
    summary: With the finalizer, a set that may not delete releases its Applications before it goes.
    features: [set-deletion-keeps-apps]
    omit: [drop-element, dropped]
    patches:
      install:
        - &no-deletion {ref: ApplicationSet/deletion, merge: {spec: {syncPolicy: {applicationsSync: create-update}}}}
        - &finalizer {ref: ApplicationSet/deletion, merge: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}}
    steps: [*released]
  - name: policy-alone
    summary: Without the finalizer, that policy does not keep Kubernetes from deleting what the set owns.
    control: true
    features: [set-deletion-keeps-apps]
    omit: [drop-element, dropped]
    patches: {install: [*no-deletion]}
  - name: create-only-and-finalizer
    summary: A set that may only create releases its Applications too.
    features: [set-deletion-keeps-apps]
    omit: [drop-element, dropped]
    patches:
      install: [&create-only {ref: ApplicationSet/deletion, merge: {spec: {syncPolicy: {applicationsSync: create-only}}}}, *finalizer]
    steps: [*released]
  - name: create-only-alone
    summary: Without the finalizer, they go with it.
    control: true
    features: [set-deletion-keeps-apps]
    omit: [drop-element, dropped]
    patches: {install: [*create-only]}
  - name: finalizer-alone
    summary: The finalizer keeps nothing if the policy allows deletion.
    control: true
    features: [set-deletion-keeps-apps]
    omit: [drop-element, dropped]
    patches: {install: [{ref: ApplicationSet/deletion, merge: {spec: {syncPolicy: {applicationsSync: create-delete}}}}, *finalizer]}
  - name: controller-policy-and-finalizer
    summary: The controller's policy makes a set with the finalizer release its Applications, as its own would.
    features: [set-deletion-keeps-apps, set-controller-policy]
    settings: {params: {applicationsetcontroller.policy: create-update}}
    omit: [drop-element, dropped]
    patches: {install: [*finalizer]}
    steps: [*released]
