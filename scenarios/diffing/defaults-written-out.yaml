apiVersion: argocd-conformance/v1
kind: Scenario
name: defaults-written-out
summary: A switch that is set to its default value acts as if it were not set.
labels: [diffing]
application:
  spec: {syncPolicy: {automated: {}}}
settings:
  params: {controller.diff.server.side: "false"}
  config: {resource.compareoptions: "ignoreAggregatedRoles: false", cluster.inClusterEnabled: "true"}
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: frozen}, immutable: true, data: {size: small}}
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: defaults-written-out}
          aggregationRule: {clusterRoleSelectors: [{matchLabels: {part-of: defaults-written-out}}]}
          rules: []
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: defaults-written-out-part, labels: {part-of: defaults-written-out}}
          rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
  - name: installed
    eventually: {app: {operation: Succeeded}, resources: [{ref: ClusterRole/defaults-written-out, path: .rules | length, equals: 1}]}
  - name: stop-syncing
    editApp: {merge: {spec: {syncPolicy: null}}}
  - name: forbidden-change
    commit: {patch: {ref: ConfigMap/frozen, merge: {data: {size: large}}}}
  - name: compared
    eventually:
      app: {sync: OutOfSync}
      resources: [{ref: Application, path: '[.status.resources[] | select(.status == "OutOfSync") | .name] | sort', equals: [defaults-written-out, frozen]}]
variants:
  - name: three-switches
    summary: Argo CD deploys to its own cluster, makes no dry run, and counts gathered rules as drift.
    control: true
    features: [in-cluster-disabled, server-side-diff-controller, ignore-aggregated-roles]
