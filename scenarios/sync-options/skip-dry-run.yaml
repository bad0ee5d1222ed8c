apiVersion: argocd-conformance/v1
kind: Scenario
name: skip-dry-run
summary: SkipDryRunOnMissingResource=true lets a sync begin although the cluster does not serve one of its kinds yet.
labels: [sync-options]
steps:
  # Nothing brings the kind, so the sync fails at the Gizmo. The ConfigMap shows whether it got past the dry run.
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: unserved.example.com/v1, kind: Gizmo, metadata: {name: early}}]
  - name: manual-sync
    sync: {}
  - name: outcome
    eventually:
      app: {operation: Failed}
      resources: [{ref: ConfigMap/settings}]
variants:
  - name: resource
    summary: The object of the missing kind has the option.
    features: [skip-dry-run-resource]
    patches:
      install: [{ref: Gizmo/early, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true}}}}]
  - name: app
    summary: The app has the option.
    features: [skip-dry-run-app]
    application: &app {spec: {syncPolicy: {syncOptions: [SkipDryRunOnMissingResource=true]}}}
  - name: default
    summary: By default a missing kind fails the sync before anything is applied.
    control: true
    features: [skip-dry-run-resource, skip-dry-run-app, crd-in-same-sync]
    steps:
      - name: outcome
        eventually:
          app: {operation: Failed, message: not valid}
          resources:
            - {ref: ConfigMap/settings, absent: true}
            - {ref: Application, path: ".status.operationState.syncResult.resources[].message", matches: could not find}
  - name: other-definition
    summary: So it does if the sync brings a CRD for another kind of the group, or for that kind in another group.
    control: true
    features: [crd-in-same-sync]
    insert:
      install:
        - name: add-definitions
          commit:
            manifests:
              - &crd
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: others.unserved.example.com}
                spec: &others
                  group: unserved.example.com
                  scope: Namespaced
                  names: {kind: Other, plural: others}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
              - {<<: *crd, metadata: {name: gizmos.elsewhere.example.com}, spec: {<<: *others, group: elsewhere.example.com, names: {kind: Gizmo, plural: gizmos}}}
    steps:
      - name: outcome
        eventually: {app: {operation: Failed, message: not valid}, resources: [{ref: ConfigMap/settings, absent: true}]}
  - name: served-kind
    summary: An object of a served kind still gets its dry run, whose failure keeps an earlier wave from being applied.
    features: [skip-dry-run-resource]
    steps: &bad-name
      - name: install
        commit:
          fixture: settings
          files:
            nameless.yaml: |
              apiVersion: v1
              kind: ConfigMap
              metadata:
                generateName: nameless-
                annotations: {argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true, argocd.argoproj.io/sync-wave: "1"}
      - name: outcome
        eventually:
          app: {operation: Failed, message: failed to apply}
          resources: [{ref: ConfigMap/settings, absent: true}]
  - name: served-kind-app
    summary: The same holds with the option on the app.
    features: [skip-dry-run-app]
    application: *app
    steps: *bad-name
