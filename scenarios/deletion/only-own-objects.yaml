apiVersion: argocd-conformance/v1
kind: Scenario
name: only-own-objects
summary: Neither pruning nor a cascading deletion touches an object of another app, or of none.
labels: [deletion]
features: [deletion-scope]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
steps:
  - name: strangers
    apply:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: unmanaged}}
        - apiVersion: v1
          kind: ConfigMap
          metadata:
            name: foreign
            labels: {app.kubernetes.io/instance: someone-else}
            annotations: {argocd.argoproj.io/tracking-id: "someone-else:/ConfigMap:elsewhere/foreign"}
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: left-git}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: only-own-objects}}
  - name: pruning-sync
    sync: {prune: true}
  - name: not-pruned
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/unmanaged}, {ref: ConfigMap/foreign}, {ref: ConfigMap/left-git}, {ref: ClusterRole/only-own-objects}]
  # What the app deployed decides, and not what Git names now.
  - name: swap
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: unmanaged}}]
      remove: ConfigMap/left-git
  - name: delete-app
    deleteApp: {}
  - name: not-deleted
    eventually:
      resources:
        - {ref: Application, absent: true}
        - {ref: ConfigMap/settings, absent: true}
        - {ref: ConfigMap/left-git, absent: true}
        - {ref: ClusterRole/only-own-objects, absent: true}
        - {ref: ConfigMap/unmanaged}
        - {ref: ConfigMap/foreign}
