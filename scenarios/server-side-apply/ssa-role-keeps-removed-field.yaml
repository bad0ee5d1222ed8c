apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-role-keeps-removed-field
summary: Under server-side apply, a label that is removed from a Role in Git leaves the cluster.
links: [https://github.com/argoproj/argo-cd/issues/26175]
labels: [explored, public-bug, server-side-apply]
features: [server-side-apply-app]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}, syncOptions: [ServerSideApply=true]}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata: {name: reader, labels: {retired: soon}}
          rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove-label
    commit:
      patch: {ref: Role/reader, merge: {metadata: {labels: {retired: null}}}}
  - name: removed
    eventually:
      resources: [{ref: Role/reader, path: .metadata.labels.retired, absent: true}]
known:
  - cause: defect
    argocd: "<3.3.13 || >=3.4.0 <3.4.5"
    read: true
    failsAt: removed
    matching:
      app: {sync: Synced}
      resources: [{ref: Role/reader, path: .metadata.labels.retired, equals: soon}]
    symptom: The sync first writes a role with kubectl auth reconcile, whose field manager keeps the field, so the app says Synced and the field stays.
    advice: Upgrade to 3.3.13, 3.4.5 or later, and then delete the object once so that it is made anew.
    link: https://github.com/argoproj/argo-cd/pull/27601
    findings: [ssa-removed-field-stays-in-rbac]
