apiVersion: argocd-conformance/v1
kind: Scenario
name: limited-rights
summary: With resource.respectRBAC, Argo CD manages a cluster in which it may list only some kinds.
labels: [destinations]
features: [respect-rbac]
application:
  spec: {destination: {name: second}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: limited-rights}
          rules:
            - {apiGroups: [""], resources: [configmaps], verbs: ["*"]}
            - {apiGroups: [""], resources: [namespaces], verbs: [get]}
            - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: ["*"]}
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: limited-rights}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: limited-rights}
          subjects: [{kind: ServiceAccount, name: restricted, namespace: default}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: limit
    edit:
      ref: Secret/second
      namespace: argocd
      jq: '.stringData.config = ({bearerToken: "scenario://second-token", tlsClientConfig: {insecure: true}} | tojson)'
  - name: add-settings
    commit: {fixture: settings}
  - name: outcome
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings, cluster: second}]}
variants:
  - name: by-default
    summary: By default, one kind that it may not list makes the whole cluster unusable.
    control: true
    omit: [add-settings]
    steps:
      - {name: outcome, eventually: {app: {sync: Unknown, condition: ComparisonError, message: forbidden}}}
  - name: normal
    summary: It stops watching a kind whose list is refused.
    settings: {config: {resource.respectRBAC: normal}}
  - name: strict
    summary: It does so once an access review has confirmed that.
    settings: {config: {resource.respectRBAC: strict}}
