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
        labelSelector: {matchExpressions: [{key: tier, operator: In, values: [canary, production]}, {key: owner, operator: Exists}, {key: zone, operator: NotIn, values: [lab]}, {key: exempt, operator: DoesNotExist}]}
      - projectName: global-extras
        labelSelector: {matchExpressions: [{key: extras, operator: Exists}]}
      - projectName: global-rules
        labelSelector: {matchExpressions: [{key: rank, operator: Gt, values: ["1"]}, {key: rank, operator: Lt, values: ["3"]}]}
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
    apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: global-member, labels: {tier: production, owner: ada}}, spec: {description: Has no rules of its own.}}]}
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
    summary: It gets the repositories, the destinations, all four lists of kinds and the windows, but not the other fields.
    insert:
      global:
        - {name: other-fields, edit: {ref: AppProject/global-rules, merge: {spec: {permitOnlyProjectScopedClusters: true, orphanedResources: {warn: true}}}}}
        - {name: stray, apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: stray}}]}}
      held:
        - {name: not-warned, eventually: {resources: [{ref: Application, path: '[.status.conditions[]? | select(.type == "OrphanedResourceWarning")] | length', equals: 0}]}}
        - {name: manual-sync, sync: {}}
        - {name: blocked, eventually: {app: {operation: Running, message: blocked by sync window}}}
  - name: adds-up
    summary: The rules of two global projects add to those that the project has itself.
    steps:
      - name: member
        apply:
          manifests:
            - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: global-extras}, spec: {namespaceResourceWhitelist: [{group: "*", kind: Role}]}}
            - apiVersion: argoproj.io/v1alpha1
              kind: AppProject
              metadata: {name: global-member, labels: {tier: production, owner: ada, extras: "yes"}}
              spec:
                sourceRepos: ["http://127.0.0.1:1/other.git"]
                destinations: [{namespace: elsewhere}]
                clusterResourceWhitelist: [{group: "", kind: Namespace}]
                clusterResourceBlacklist: [{group: "*", kind: ClusterRole}]
                namespaceResourceWhitelist: [{group: policy, kind: "*"}]
                namespaceResourceBlacklist: [{group: "", kind: Secret}]
                syncWindows: [{kind: allow, schedule: "* * * * *", duration: 1h, applications: ["*"]}]
      - name: judged
        eventually:
          resources:
            - ref: Application
              path: "[.status.resources[] | {(.name): .status}] | add"
              equals: {settings: OutOfSync, role: OutOfSync, budget: OutOfSync, account: Unknown, token: Unknown, global-role: Unknown, global-class: Unknown}
    insert:
      install:
        - name: more-kinds
          commit:
            manifests:
              - {apiVersion: v1, kind: Secret, metadata: {name: token}}
              - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: budget}, spec: {maxUnavailable: 1}}
  - name: keeps-own
    summary: The project's own repositories, destinations, cluster-scoped kinds and windows still count beside inherited ones, and a sync obeys both.
    steps:
      - name: member
        apply:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: AppProject
              metadata: {name: global-extras}
              spec:
                sourceRepos: ["scenario://repo/other"]
                destinations: [{namespace: elsewhere}]
                clusterResourceWhitelist: [{group: "*", kind: PriorityClass}]
                namespaceResourceBlacklist: [{group: "", kind: ServiceAccount}]
                syncWindows: [{kind: allow, schedule: "* * * * *", duration: 1h, applications: ["*"]}]
            - apiVersion: argoproj.io/v1alpha1
              kind: AppProject
              metadata: {name: global-member, labels: {extras: "yes"}}
              spec:
                sourceRepos: ["scenario://repo"]
                destinations: [{}]
                clusterResourceWhitelist: [{group: "*", kind: ClusterRole}]
                syncWindows: [{kind: deny, schedule: "* * * * *", duration: 1h, applications: ["*"], manualSync: true}]
      - name: judged
        eventually:
          resources:
            - ref: Application
              path: "[.status.resources[] | {(.name): .status}] | add"
              equals: {settings: OutOfSync, role: OutOfSync, global-role: OutOfSync, global-class: OutOfSync, account: Unknown}
    insert:
      held:
        - {name: manual-sync, sync: {}}
        - {name: refused, eventually: {app: {operation: Failed, message: ServiceAccount is not permitted}}}
  - name: other-label
    summary: A project that fails any one of the expressions keeps to its own rules.
    control: true
    omit: [held]
    steps:
      - name: member
        apply:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: AppProject
              metadata: {name: global-member, labels: {tier: staging, owner: ada}}
              spec: {sourceRepos: ["*"], destinations: [{}], clusterResourceWhitelist: [{group: "*", kind: "*"}]}
      - name: judged
        eventually: {app: {sync: Synced, operation: Succeeded}}
    insert:
      judged:
        - {name: not-in, edit: {ref: AppProject/global-member, merge: {metadata: {labels: {tier: production, zone: lab}}}}}
        - {name: spared-by-not-in, consistently: &own-rules {resources: [{ref: Application, path: ".status.resources[].status", equals: Synced}]}}
        - {name: does-not-exist, edit: {ref: AppProject/global-member, merge: {metadata: {labels: {zone: null, exempt: "yes"}}}}}
        - {name: spared-by-does-not-exist, consistently: *own-rules}
        - {name: exists, edit: {ref: AppProject/global-member, merge: {metadata: {labels: {exempt: null, owner: null}}}}}
        - {name: spared-by-exists, consistently: *own-rules}
  - name: by-number
    summary: The operators Gt and Lt select a project by a number.
    omit: [held]
    insert:
      member: [{name: rank, edit: {ref: AppProject/global-member, merge: {metadata: {labels: {tier: null, rank: "2"}}}}}]
    steps:
      - {name: judged, consistently: {app: {sync: OutOfSync}}}
    known:
      - cause: defect
        failsAt: judged
        matching: {app: {condition: InvalidSpecError}}
        symptom: The docs list Gt and Lt, but a label selector has neither, so that entry and all later ones are silently skipped.
        advice: List the numbers with In.
