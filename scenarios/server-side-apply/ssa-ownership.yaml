apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-ownership
summary: Server-side apply needs no annotation, takes over conflicting fields, removes what left Git and keeps other managers' fields.
labels: [server-side-apply]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: neighbour}, data: {release: one}}]
      patch: {ref: ConfigMap/settings, jq: '.data += {colour: "git", large: ("x" * 270000)}'}
  - name: first-sync
    sync: {}
  - name: created
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: &how '[.metadata.managedFields[] | select(.manager == "argocd-controller").operation]', equals: [Apply]}
        - {ref: ConfigMap/settings, path: '.metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"]', absent: true}
  - name: neighbour
    eventually:
      resources: [{ref: ConfigMap/neighbour, path: *how, equals: [Apply]}]
  - name: conflict
    apply:
      serverSide: true
      manager: tuner
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: tuned, foreign: tuned}}]
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two, large: null}}}
  - name: second-sync
    sync: {}
  - name: merged
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data, equals: {release: two, colour: git, foreign: tuned}}]
variants:
  - name: app
    summary: On the app, ServerSideApply=true counts for every object.
    features: [server-side-apply-app]
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
  - name: resource
    summary: On an object, it counts only for that one.
    features: [server-side-apply-resource]
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}}}}]
    steps: &client-side
      - name: neighbour
        eventually:
          resources: [{ref: ConfigMap/neighbour, path: *how, equals: [Update]}]
  - name: opt-out
    summary: ServerSideApply=false on an object outranks the app's option.
    features: [server-side-apply-opt-out]
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
    patches:
      install: [{ref: ConfigMap/neighbour, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: ServerSideApply=false}}}}]
    omit: [conflict, change, second-sync, merged]
    steps: *client-side
