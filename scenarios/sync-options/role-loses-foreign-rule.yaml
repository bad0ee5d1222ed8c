apiVersion: argocd-conformance/v1
kind: Scenario
name: role-loses-foreign-rule
summary: A sync keeps an aggregation rule that somebody else gave a ClusterRole, as plain apply does.
labels: [explored, sync-options]
features: [client-side-apply]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: role-loses-foreign-rule}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: aggregate
    edit:
      ref: ClusterRole/role-loses-foreign-rule
      merge: {aggregationRule: {clusterRoleSelectors: [{matchLabels: {part-of: role-loses-foreign-rule}}]}}
  - name: change
    commit:
      patch: {ref: ClusterRole/role-loses-foreign-rule, merge: {metadata: {labels: {team: shop}}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ClusterRole/role-loses-foreign-rule, path: .metadata.labels.team, equals: shop}]
  - name: kept
    consistently:
      resources: [{ref: ClusterRole/role-loses-foreign-rule, path: ".aggregationRule.clusterRoleSelectors | length", equals: 1}]
known:
  - cause: defect
    failsAt: kept
    matching: {resources: [{ref: ClusterRole/role-loses-foreign-rule, path: .aggregationRule, absent: true}]}
    symptom: The sync first writes a role with kubectl auth reconcile, which removes an aggregation rule that Git does not have.
    advice: Write the rule into Git.
    findings: [manager-foreign-field-lost-in-rbac]
