apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-stranded-field
summary: A field that is removed from Git goes away under server-side apply, although kubectl apply first created it.
links: [https://github.com/argoproj/argo-cd/issues/23214]
labels: [public-bug, server-side-apply]
features: [server-side-apply-app]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: create-by-hand
    apply:
      manifests: &settings
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {release: one, legacy: enabled}}
  - name: adopt
    commit: {manifests: *settings}
  - name: adopted
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: go-server-side
    editApp: {merge: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}}
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: applied-server-side
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: ConfigMap/settings, path: 'any(.metadata.managedFields[]; .manager == "argocd-controller" and .operation == "Apply")', equals: true}
  - name: remove-field
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: three, legacy: null}}}
  - name: removed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.legacy, absent: true}]
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
variants:
  - name: made-by-kubectl
    summary: kubectl apply creates the object, and Argo CD syncs it client-side before the app moves to server-side apply.
    known:
      - cause: defect
        argocd: "<3.1.0"
        failsAt: removed
        matching: &stranded
          app: {sync: Synced, operation: Succeeded}
          resources:
            - {ref: ConfigMap/settings, path: .data, equals: {release: three, legacy: enabled}}
        symptom: kubectl's old field manager still owns the field, so it stays for good while the app says Synced.
        advice: Upgrade to 3.1.0, which takes over kubectl's fields, or delete the field from the live object.
  - name: migration-off
    summary: The same, with ClientSideApplyMigration=false.
    features: [client-side-apply-migration-off]
    steps:
      - name: go-server-side
        editApp: {merge: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true, ClientSideApplyMigration=false]}}}}
    known:
      - cause: pitfall
        failsAt: removed
        matching: *stranded
        symptom: Without the migration kubectl's old field manager keeps the field, and the app says Synced.
        advice: Leave the migration on (3.1.0 and later) until every object has been synced server-side once.
  - name: made-by-argocd
    summary: Argo CD creates the object itself.
    omit: [create-by-hand]
