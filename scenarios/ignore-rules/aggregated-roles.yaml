apiVersion: argocd-conformance/v1
kind: Scenario
name: aggregated-roles
summary: With ignoreAggregatedRoles, the rules that Kubernetes gathers into a ClusterRole are not drift.
labels: [ignore-rules]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: aggregated-roles-whole}
          aggregationRule: {clusterRoleSelectors: [{matchLabels: {part-of: aggregated-roles}}]}
          rules: []
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: aggregated-roles-part, labels: {part-of: aggregated-roles}}
          rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
  - name: installed
    eventually: {app: {operation: Succeeded}}
  - name: drift
    edit: {ref: ClusterRole/aggregated-roles-part, jq: '.rules[0].verbs = ["list"]'}
  - name: gathered
    eventually:
      resources: [{ref: ClusterRole/aggregated-roles-whole, path: ".rules[0].verbs", equals: [list]}]
  - name: compared
    eventually:
      resources:
        - &drifted
          ref: Application
          path: '[.status.resources[] | select(.status != "Synced") | .name] | sort'
          equals: [aggregated-roles-part, aggregated-roles-whole]
features: [ignore-aggregated-roles]
variants:
  - name: default
    summary: By default the gathered rules are drift.
    control: true
  - name: ignored
    summary: They are hidden, while the rules of an ordinary role and the role's other fields are still compared.
    settings: {config: {resource.compareoptions: "ignoreAggregatedRoles: true"}}
    steps:
      - name: compared
        eventually: {resources: [{<<: *drifted, equals: [aggregated-roles-part]}]}
    insert:
      compared:
        - name: other-field
          edit: {ref: ClusterRole/aggregated-roles-whole, jq: '.aggregationRule.clusterRoleSelectors[0].matchLabels["part-of"] = "nothing"'}
        - {name: other-field-compared, eventually: {resources: [*drifted]}}
