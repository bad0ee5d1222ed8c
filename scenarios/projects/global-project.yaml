apiVersion: argocd-conformance/v1
kind: Scenario
name: global-project
summary: A project whose labels match inherits the rules of a global project.
labels: [projects]
features: [global-project]
settings:
  config:
    globalProjects: |
      - projectName: global-rules
        labelSelector: {matchExpressions: [{key: tier, operator: In, values: [production]}, {key: tier, operator: Exists}, {key: zone, operator: NotIn, values: [lab]}, {key: exempt, operator: DoesNotExist}]}
application:
  spec: {project: global-member, syncPolicy: {automated: {}}}
steps:
  - name: global
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: global-rules}
          spec:
            sourceRepos: ["*"]
            destinations: [{}]
            clusterResourceWhitelist: [{group: "*", kind: "*"}]
            clusterResourceBlacklist: [{group: "*", kind: PriorityClass}]
            namespaceResourceWhitelist: [{group: "", kind: "*"}]
            namespaceResourceBlacklist: [{group: "", kind: ServiceAccount}]
            syncWindows: [{kind: deny, schedule: "* * * * *", duration: 1h, applications: ["*"]}]
  - name: member
    apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: global-member, labels: {tier: production}}, spec: {description: Has no rules of its own.}}]}
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: account}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: role}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: global-role}}
        - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: global-class}, value: 1}
  - name: judged
    eventually:
      resources:
        - ref: Application
          path: "[.status.resources[] | {(.name): .status}] | add"
          equals: {settings: OutOfSync, global-role: OutOfSync, account: Unknown, role: Unknown, global-class: Unknown}
  - name: held
    consistently: {app: {sync: OutOfSync, operation: None}}
variants:
  - name: inherits
    summary: It gets the repositories, the destinations, all four lists of kinds and the windows.
  - name: other-label
    summary: A project with another label keeps to its own rules.
    control: true
    omit: [held]
    steps:
      - name: member
        apply:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: AppProject
              metadata: {name: global-member, labels: {tier: staging}}
              spec: {sourceRepos: ["*"], destinations: [{}], clusterResourceWhitelist: [{group: "*", kind: "*"}]}
      - name: judged
        eventually: {app: {sync: Synced, operation: Succeeded}}
