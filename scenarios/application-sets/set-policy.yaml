apiVersion: argocd-conformance/v1
kind: Scenario
name: set-policy
summary: A policy decides whether a set updates and deletes Applications, besides creating them.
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
          metadata: {name: policy}
          spec:
            generators: [{list: {elements: [{id: changed, size: small}, {id: dropped, size: small}]}}]
            template:
              metadata: {name: 'policy-{{id}}', annotations: {got: '{{size}}'}}
              spec: {source: {path: app}, info: [{name: size, value: '{{size}}'}]}
  - name: generated
    eventually:
      resources: [{ref: Application/policy-changed}, {ref: Application/policy-dropped}]
  - name: change
    commit:
      patch:
        ref: ApplicationSet/policy
        merge: {spec: {generators: [{list: {elements: [{id: changed, size: large}, {id: new, size: small}]}}]}}
  - name: done
    eventually:
      resources:
        - &created {ref: Application/policy-new}
        - &updated {ref: Application/policy-changed, path: &size '.metadata.annotations.got, .spec.info[0].value', equals: large}
        - &deleted {ref: Application/policy-dropped, absent: true}
  - name: not-done
    consistently:
      resources:
        - &not-updated {ref: Application/policy-changed, path: *size, equals: small}
        - &not-deleted {ref: Application/policy-dropped, path: .metadata.deletionTimestamp == null, equals: true}
variants:
  - name: no-policy
    summary: Without a policy, a set creates, updates and deletes.
    control: true
    features: [set-policy-create-only, set-policy-create-update, set-policy-create-delete, set-controller-policy, set-dry-run]
    omit: [not-done]
  - name: create-only
    summary: The set only creates.
    features: [set-policy-create-only]
    patches:
      install: [{ref: ApplicationSet/policy, merge: {spec: {syncPolicy: {applicationsSync: create-only}}}}]
    steps: &creates
      - {name: done, eventually: {resources: [*created]}}
    insert:
      not-done:
        - {name: drift, edit: {ref: Application/policy-changed, merge: {metadata: {labels: {by: hand}}, spec: {revisionHistoryLimit: 4}}}}
        - {name: delete-one, delete: {ref: Application/policy-new}}
        - name: created-again
          eventually:
            resources:
              - {ref: Application/policy-new, path: .metadata.uid, changedSince: drift}
              - {ref: Application/policy-changed, path: '[.metadata.labels.by, .spec.revisionHistoryLimit]', equals: [hand, 4]}
  - name: create-update
    summary: The set creates and updates.
    features: [set-policy-create-update]
    patches:
      install: [{ref: ApplicationSet/policy, merge: {spec: {syncPolicy: {applicationsSync: create-update}}}}]
    steps: &updates
      - {name: done, eventually: {resources: [*created, *updated]}}
      - {name: not-done, consistently: {resources: [*not-deleted]}}
  - name: create-delete
    summary: The set creates and deletes.
    features: [set-policy-create-delete]
    patches:
      install: [{ref: ApplicationSet/policy, merge: {spec: {syncPolicy: {applicationsSync: create-delete}}}}]
    steps: &deletes
      - {name: done, eventually: {resources: [*created, *deleted]}}
      - {name: not-done, consistently: {resources: [*not-updated]}}
  - name: controller-create-only
    summary: The controller only creates, though the set asks for more.
    features: [set-controller-policy]
    settings: {params: {applicationsetcontroller.policy: create-only}}
    patches: &asks-for-sync
      install: [{ref: ApplicationSet/policy, merge: {spec: {syncPolicy: {applicationsSync: sync}}}}]
    steps: *creates
  - name: controller-create-delete
    summary: The controller's policy applies to a set without one, also where sets may override it.
    features: [set-controller-policy]
    settings: &overridable {params: {applicationsetcontroller.policy: create-delete, applicationsetcontroller.enable.policy.override: "true"}}
    steps: *deletes
  - name: controller-sync
    summary: The controller's policy wins even if it only writes out the default.
    features: [set-controller-policy]
    settings: {params: {applicationsetcontroller.policy: sync}}
    patches:
      install: [{ref: ApplicationSet/policy, merge: {spec: {syncPolicy: {applicationsSync: create-only}}}}]
    omit: [not-done]
  - name: other-option
    summary: A set whose syncPolicy holds only another option overrides nothing.
    control: true
    features: [set-policy-override]
    settings: *overridable
    patches:
      install: [{ref: ApplicationSet/policy, merge: {spec: {syncPolicy: {preserveResourcesOnDeletion: true}}}}]
    steps: *deletes
  - name: override
    summary: Where sets may override it, the policy sync wins over the controller's.
    features: [set-policy-override]
    settings: *overridable
    patches: *asks-for-sync
    omit: [not-done]
  - name: override-to-forbid
    summary: So does a policy that forbids what the controller's allows.
    features: [set-policy-override]
    settings: *overridable
    patches:
      install: [{ref: ApplicationSet/policy, merge: {spec: {syncPolicy: {applicationsSync: create-update}}}}]
    steps: *updates
  - name: no-override
    summary: By default the controller's policy create-update wins over the set's.
    control: true
    features: [set-policy-override]
    settings: {params: {applicationsetcontroller.policy: create-update}}
    patches: *asks-for-sync
    steps: *updates
  - name: dry-run
    summary: In a dry run not even the first Applications are created, and those that are there already are neither changed nor deleted.
    features: [set-dry-run]
    settings: {params: {applicationsetcontroller.dryrun: "true"}}
    omit: [change, done]
    steps:
      - {name: generated, eventually: {app: {sync: Synced, operation: Succeeded}}}
      - {name: not-done, consistently: {resources: [{ref: Application.argoproj.io, count: 0}]}}
    insert:
      not-done:
        - name: create-by-hand
          apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: policy-changed}, spec: {source: {path: app}}}]}
        - {name: not-changed, consistently: {resources: [{ref: Application/policy-changed, path: .spec.info, absent: true}]}}
        - name: create-surplus
          apply:
            manifests:
              - apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata:
                  name: policy-surplus
                  # A set knows its own by its name. The owner of an unknown kind keeps the garbage collector away.
                  ownerReferences:
                    - {apiVersion: example.com/v1, kind: Keeper, name: keeper, uid: made-up}
                    - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: policy, uid: made-up-too, controller: true}
                spec: {source: {path: app}}
        - {name: not-deleted, consistently: {resources: [{<<: *not-deleted, ref: Application/policy-surplus}]}}
