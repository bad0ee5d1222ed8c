apiVersion: argocd-conformance/v1
kind: Scenario
name: force-option
summary: Force=true on an object lets a sync delete it and create it again.
labels: [sync-options]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: frozen}, immutable: true, data: {release: one}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: unchanged}, data: {release: one}}
  - name: first-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/frozen}, {ref: ConfigMap/unchanged}]
  - name: change
    commit:
      patch: {ref: ConfigMap/frozen, merge: {data: {release: two}}}
  - name: second-sync
    sync: {}
  - name: outcome
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/frozen, path: .data.release, equals: two}
        - {ref: ConfigMap/unchanged, path: .metadata.uid, changedSince: installed}
variants:
  - name: with-replace
    summary: Together with Replace=true, it recreates the object at every sync, changed or not.
    features: [force-resource]
    patches:
      install:
        - {ref: ConfigMap/frozen, merge: &both {metadata: {annotations: {argocd.argoproj.io/sync-options: "Force=true,Replace=true"}}}}
        - {ref: ConfigMap/unchanged, merge: *both}
  - name: spaces-in-list
    summary: Spaces and line breaks around the options of the annotation do not matter, however many options it has.
    features: [sync-options-annotation]
    patches:
      install:
        - {ref: ConfigMap/frozen, merge: &spaced {metadata: {annotations: {argocd.argoproj.io/sync-options: " Force=true ,  Replace=true "}}}}
        - {ref: ConfigMap/unchanged, merge: *spaced}
    insert:
      install:
        - name: longer-list
          commit:
            manifests:
              - {apiVersion: v1, kind: Secret, metadata: {name: listed, annotations: {argocd.argoproj.io/sync-options: "Prune=false,Delete=false,\n\tForce=true,\nReplace=true\n"}}}
      installed: [{name: also-installed, eventually: {resources: [{ref: Secret/listed}]}}]
      outcome: [{name: also-recreated, eventually: {resources: [{ref: Secret/listed, path: .metadata.uid, changedSince: also-installed}]}}]
  - name: alone
    summary: Alone, it recreates only an object that cannot be patched.
    features: [force-resource]
    patches:
      install:
        - {ref: ConfigMap/frozen, merge: &force {metadata: {annotations: {argocd.argoproj.io/sync-options: Force=true}}}}
        - {ref: ConfigMap/unchanged, merge: *force}
    steps:
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources:
            - {ref: ConfigMap/frozen, path: .data.release, equals: two}
            - {ref: ConfigMap/unchanged, path: .metadata.uid, sameAs: installed}
  - name: added-with-the-change
    summary: The options count in the very sync that brings them, when the live objects do not have them yet.
    features: [force-resource]
    patches:
      change: [{ref: ConfigMap/frozen, merge: *force}, {ref: ConfigMap/unchanged, merge: *both}]
  - name: on-another-object
    summary: An object without the annotation is never recreated, so the sync fails on its immutable field.
    control: true
    features: [force-resource, sync-options-annotation, live-replace-and-force]
    patches:
      install: [{ref: ConfigMap/unchanged, merge: *both}]
    steps:
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Failed, message: field is immutable}
          resources: [{ref: ConfigMap/frozen, path: "[.metadata.uid, .data]", sameAs: installed}]
