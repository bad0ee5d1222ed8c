apiVersion: argocd-conformance/v1
kind: Scenario
name: installation-id
summary: An Argo CD with an installation ID puts it on its objects, and leaves alone those of a like-named app in another installation.
labels: [tracking]
features: [installation-id]
settings: {config: {application.resourceTrackingMethod: annotation, installationID: ours}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: ours}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: anonymous}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: installation-id}}
  - name: sync
    sync: {}
  - name: marked
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - &marked {ref: ConfigMap/ours, path: '.metadata.annotations["argocd.argoproj.io/installation-id"]', equals: ours}
        - {<<: *marked, ref: ClusterRole/installation-id}
  - name: other-id
    edit: {ref: ConfigMap/theirs, merge: {metadata: {annotations: {argocd.argoproj.io/installation-id: theirs}}}}
  - name: no-id
    edit: {ref: ConfigMap/anonymous, merge: {metadata: {annotations: {argocd.argoproj.io/installation-id: null}}}}
  - name: remove
    commit: {remove: [ConfigMap/ours, ConfigMap/theirs, ConfigMap/anonymous]}
  - name: owned
    eventually: {resources: [{ref: Application, path: '[.status.resources[].name] | sort', equals: [installation-id, ours, settings]}]}
  - name: prune
    sync: {prune: true}
  - name: pruned
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/ours, absent: true}, {ref: ConfigMap/theirs}, {ref: ConfigMap/anonymous}]
