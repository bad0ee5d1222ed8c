apiVersion: argocd-conformance/v1
kind: Scenario
name: prune-approval
summary: With Prune=confirm, a sync waits to prune until the app has an approval that is dated after the sync began.
labels: [pruning]
application:
  metadata:
    annotations: {argocd.argoproj.io/deletion-approved: "2001-01-01T00:00:00Z"}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: precious}}]
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove
    commit: {remove: ConfigMap/precious}
  - name: pruning-sync
    sync: {prune: true}
  - name: asks
    eventually: {app: {operation: Running, message: confirmation}}
  - name: waits
    consistently:
      comparisons: 1
      app: {operation: Running}
      resources: [{ref: ConfigMap/precious}]
  - name: approve
    editApp: {merge: {metadata: {annotations: {argocd.argoproj.io/deletion-approved: "2999-01-01T00:00:00Z"}}}}
  - name: pruned
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/precious, absent: true}]
variants:
  - name: resource
    summary: The object has the option.
    features: [prune-confirm-resource]
    patches: &confirm
      install: [{ref: ConfigMap/precious, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Prune=confirm}}}}]
  - name: app
    summary: The app has the option.
    features: [prune-confirm-app]
    application: {spec: {syncPolicy: {syncOptions: [Prune=confirm]}}}
  - name: outranks-app
    summary: The object's Prune=confirm outranks the app's Prune=false.
    features: [prune-false-app]
    application: {spec: {syncPolicy: {syncOptions: [Prune=false]}}}
    patches: *confirm
  - name: among-others
    summary: One cluster-scoped object with the option is enough, although another that is pruned has none.
    features: [prune-confirm-resource]
    insert:
      install:
        - name: add-role
          commit:
            manifests:
              - apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: prune-approval, annotations: {argocd.argoproj.io/sync-options: "Delete=false,Prune=confirm"}}
      pruned: [{name: role-pruned, eventually: {resources: [{ref: ClusterRole/prune-approval, absent: true}]}}]
    steps:
      - {name: remove, commit: {remove: [ConfigMap/precious, ClusterRole/prune-approval]}}
      - name: waits
        consistently: {comparisons: 1, app: {operation: Running}, resources: [{ref: ClusterRole/prune-approval}]}
