apiVersion: argocd-conformance/v1
kind: Scenario
name: replace
summary: Replace=true creates or replaces the whole object, so it drops foreign fields and needs no room for an annotation.
labels: [sync-options]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: neighbour}, data: {release: one}}]
      patch: {ref: ConfigMap/settings, jq: '.data.large = "x" * 270000'}
  - name: first-sync
    sync: {}
  - name: created
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: ".data.large | length", equals: 270000}, {ref: ConfigMap/neighbour}]
  - name: edit
    edit: {ref: ConfigMap/settings, merge: &foreign {data: {foreign: edited}}}
  - name: edit-neighbour
    edit: {ref: ConfigMap/neighbour, merge: *foreign}
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two, large: null}}}
  - name: second-sync
    sync: {}
  - name: replaced
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data, equals: {release: two}}
        - {ref: ConfigMap/settings, path: .metadata.uid, sameAs: created}
  - name: neighbour
    eventually:
      resources: [{ref: ConfigMap/neighbour, path: .data.foreign, equals: edited}]
variants:
  - name: app
    summary: On the app, it replaces every object.
    features: [replace-app]
    application: {spec: {syncPolicy: {syncOptions: [Replace=true]}}}
    steps: &all
      - name: neighbour
        eventually:
          resources: [{ref: ConfigMap/neighbour, path: .data, equals: {release: one}}]
  - name: resource
    summary: On an object, it replaces only that one.
    features: [replace-resource]
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Replace=true}}}}]
  - name: outranks-server-side-apply
    summary: With ServerSideApply=true as well, on the app or on themselves, objects are still replaced.
    features: [replace-app]
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true, Replace=true]}}}
    patches:
      install: [{ref: ConfigMap/neighbour, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}}}}]
    steps: *all
  - name: resource-outranks-server-side-apply
    summary: So is an object that has both options itself.
    features: [replace-resource]
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: "ServerSideApply=true,Replace=true"}}}}]
  - name: added-under-server-side-apply
    summary: An object of an app with ServerSideApply=true is replaced by the very sync that brings it the option.
    features: [replace-resource]
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
    patches:
      install: [{ref: ConfigMap/settings, merge: {data: {large: null}}}]
      change: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Replace=true}}}}]
    steps:
      - name: created
        eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}]}
