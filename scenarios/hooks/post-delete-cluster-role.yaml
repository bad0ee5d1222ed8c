apiVersion: argocd-conformance/v1
kind: Scenario
name: post-delete-cluster-role
summary: An app is deleted although its post-delete hook needs a role.
labels: [public-bug, hooks]
links: [https://github.com/argoproj/argo-cd/issues/17191]
features: [helm-hook-post-delete]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: &role
            name: post-delete-cleaner
            annotations: {helm.sh/hook: post-delete, helm.sh/hook-delete-policy: hook-succeeded}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Application, path: '.metadata.finalizers | any(startswith("post-delete-finalizer"))', equals: true}]
  - name: delete-app
    deleteApp: {}
  - name: hook-ran
    eventually:
      resources: [{ref: ClusterRole/post-delete-cleaner}]
  - name: deleted
    eventually:
      resources: [{ref: Application, absent: true}]
variants:
  - name: cluster-role
    summary: The role is a ClusterRole.
    known:
      - cause: defect
        argocd: "<3.4.0"
        failsAt: deleted
        matching:
          resources: [{ref: Application, path: .metadata.deletionTimestamp != null, equals: true}, {ref: ClusterRole/post-delete-cleaner}]
        symptom: Argo CD looks for the hook in the app's namespace, creates it again, and fails for ever because it already exists.
        advice: Upgrade to 3.4.0, or remove the app's post-delete finalizers by hand.
        link: https://github.com/argoproj/argo-cd/pull/26724
  - name: role
    summary: It is a Role in the app's namespace.
    control: true
    steps:
      - name: install
        commit:
          fixture: settings
          manifests: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: *role}]
      - name: hook-ran
        eventually:
          resources: [{ref: Role/post-delete-cleaner}]
