# What --context needs in rehearse, diagnose, lint and explore. Bind both roles to your user.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: argocd-conformance, namespace: argocd}
rules:
  - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [list]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [argocd-cm, argocd-cmd-params-cm, argocd-rbac-cm], verbs: [get]}
  - {apiGroups: [""], resources: [pods], verbs: [list]}
---
# Add `get` on the kinds that your apps deploy, and diagnose can say who else writes an object that is OutOfSync.
# Add `list` on applications if Argo CD takes them from other namespaces.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: argocd-conformance}
rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list]}
