apiVersion: argocd-conformance/v1
kind: Scenario
name: fail-on-shared-resource
summary: With FailOnSharedResource=true, a sync fails and applies nothing if another app has deployed one of its objects.
labels: [sync-options]
features: [fail-on-shared-resource]
steps:
  - name: install
    commit: {fixture: settings}
  - name: first-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings}]
  - name: add-object
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: unshared}}]
  - name: second-app
    app: sharer
    createApp: {}
  - name: warned
    app: sharer
    eventually: {app: {condition: SharedResourceWarning}}
  - name: second-sync
    app: sharer
    sync: {}
  - name: outcome
    app: sharer
    eventually:
      app: {operation: Failed, message: Shared resource found}
      resources:
        - ref: ConfigMap/settings
          path: &owner '.metadata | .annotations["argocd.argoproj.io/tracking-id"] // .labels["app.kubernetes.io/instance"]'
          sameAs: installed
        - {ref: ConfigMap/unshared, absent: true}
variants:
  - name: app
    summary: Both apps have the option, and the first, which shares nothing yet, syncs.
    application: &strict {spec: {syncPolicy: {syncOptions: [FailOnSharedResource=true]}}}
    steps:
      - {name: second-app, app: sharer, createApp: *strict}
  - name: one-sync
    summary: Only the second app's sync has the option.
    steps:
      - {name: second-sync, app: sharer, sync: {options: [FailOnSharedResource=true]}}
  - name: cluster-scoped
    summary: A cluster-scoped object is shared too once an app has deployed it, but not while it belongs to none.
    application: *strict
    steps:
      - name: install
        apply: {manifests: [&role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: fail-on-shared-resource}}]}
      - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
      - {name: second-app, app: sharer, createApp: *strict}
      - name: outcome
        app: sharer
        eventually: {app: {operation: Failed, message: Shared resource found}, resources: [{ref: ConfigMap/unshared, absent: true}]}
    insert:
      install: [{name: adopt, commit: {manifests: [*role]}}]
  - name: default
    summary: By default the second app takes the object over.
    control: true
    steps:
      - name: outcome
        app: sharer
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/settings, path: *owner, matches: sharer}, {ref: ConfigMap/unshared}]
