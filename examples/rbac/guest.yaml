# The least that the whole catalogue needs with --backend existing, as --dry-run prints it. Bind both roles to your user.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: argocd-conformance}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create, delete, get, list, patch, update, watch]}
  - {apiGroups: [""], resources: [endpoints], verbs: [get]}
  - {apiGroups: [""], resources: [events], verbs: [list]}
  - {apiGroups: [""], resources: [limitranges, podtemplates, replicationcontrollers, resourcequotas], verbs: [get, list, patch, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [create, delete, list, watch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [delete, get, list, patch, update, watch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch]}
  - {apiGroups: [""], resources: [pods, serviceaccounts], verbs: [create, get, list, patch, update, watch]}
  - {apiGroups: [""], resources: [pods/portforward], verbs: [create]}
  - {apiGroups: [""], resources: [secrets, services], verbs: [create, get, list, patch, watch]}
  - {apiGroups: ["apps"], resources: [controllerrevisions, replicasets], verbs: [get]}
  - {apiGroups: ["apps"], resources: [deployments], verbs: [create, delete, get, list, patch, watch]}
  - {apiGroups: ["apps"], resources: [statefulsets], verbs: [delete, get, list, patch, watch]}
  - {apiGroups: ["autoscaling"], resources: [horizontalpodautoscalers], verbs: [get, list, patch, update, watch]}
  - {apiGroups: ["batch"], resources: [jobs], verbs: [delete, get, list, patch, update, watch]}
  - {apiGroups: ["coordination.k8s.io"], resources: [leases], verbs: [create, delete, list, patch, watch]}
  - {apiGroups: ["discovery.k8s.io"], resources: [endpointslices], verbs: [get, list, patch, watch]}
  - {apiGroups: ["networking.k8s.io"], resources: [networkpolicies], verbs: [create, get, list, patch, update, watch]}
  - {apiGroups: ["policy"], resources: [poddisruptionbudgets], verbs: [create, get, list, patch, update, watch]}
  - {apiGroups: ["rbac.authorization.k8s.io"], resources: [rolebindings, roles], verbs: [create, get, list, patch, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: argocd-conformance, namespace: "argocd"}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["argocd-cm"], verbs: [get]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["argocd-cmd-params-cm"], verbs: [get]}
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
  - {apiGroups: [""], resources: [pods/log, pods/proxy, services], verbs: [get]}
  - {apiGroups: [""], resources: [pods/portforward], verbs: [create]}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["argocd-redis"], verbs: [get]}
  - {apiGroups: ["argoproj.io"], resources: [applications, applicationsets, appprojects], verbs: [create, delete, get, list, patch, update, watch]}
