# The aggregation controller overwrites these rules with those of the role below.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: readers
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: {example.com/readers: "true"}
rules:
  - {apiGroups: [""], resources: [services], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pod-readers
  labels: {example.com/readers: "true"}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
