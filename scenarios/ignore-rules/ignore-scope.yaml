apiVersion: argocd-conformance/v1
kind: Scenario
name: ignore-scope
summary: An app's ignore rule holds for the objects that it selects and no others, whether it names pointers, expressions or managers.
labels: [ignore-rules]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: &low {name: one, labels: {tier: low}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: one-more, labels: {tier: low}}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: *low}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: *low}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: drift
    apply:
      serverSide: true
      manager: operator
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: &high {name: one, labels: {tier: high}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: one-more, labels: {tier: high}}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: *high}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: *high}
  - name: drifted
    eventually:
      resources:
        - &drifted
          ref: Application
          path: '[.status.resources[] | select(.status != "Synced") | "\(.kind)/\(.name)"] | sort'
          equals: [ConfigMap/one, ConfigMap/one-more, Role/one, ServiceAccount/one]
  - name: ignore-path
    editApp: {merge: {spec: {ignoreDifferences: [{kind: ConfigMap, jsonPointers: &tier [/metadata/labels/tier]}]}}}
  - name: path-ignored
    eventually: {resources: [&others {<<: *drifted, equals: [Role/one, ServiceAccount/one]}]}
  # Argo CD matches the three sorts of rule with separate code.
  - name: ignore-manager
    editApp: {jq: '.spec.ignoreDifferences[] |= (del(.jsonPointers) | .managedFieldsManagers = ["operator"])'}
  - name: manager-ignored
    eventually:
      resources:
        - *others
        - &recompared {ref: Application, path: ".status.sync.comparedTo.ignoreDifferences[0].managedFieldsManagers", equals: [operator]}
  - name: ignore-query
    editApp: {jq: '.spec.ignoreDifferences[] |= (del(.managedFieldsManagers) | .jqPathExpressions = [".metadata.labels.tier"])'}
  - name: query-ignored
    eventually:
      resources:
        - *others
        - &queried {ref: Application, path: ".status.sync.comparedTo.ignoreDifferences[0].jqPathExpressions | length", equals: 1}
variants:
  - name: whole-kind
    summary: A rule with only a kind holds for every object of that kind, and for no other kind.
    control: true
    features: [ignore-by-name, ignore-by-namespace, ignore-wildcards]
  - name: group-and-kind
    summary: Both must match, a group has no version, and no group means the core group.
    features: [ignore-by-kind]
    steps:
      - name: ignore-path
        editApp:
          merge:
            spec:
              ignoreDifferences:
                - {group: rbac.authorization.k8s.io, kind: Role, jsonPointers: *tier}
                - {kind: ServiceAccount, jsonPointers: *tier}
                - {group: apps, kind: ConfigMap, jsonPointers: *tier}
                - {group: rbac.authorization.k8s.io/v1, kind: Role, jsonPointers: *tier}
      - name: path-ignored
        eventually: {resources: [&maps {<<: *drifted, equals: [ConfigMap/one, ConfigMap/one-more]}]}
      - name: manager-ignored
        eventually: {resources: [*maps, *recompared]}
      - name: query-ignored
        eventually: {resources: [&ungrouped {<<: *drifted, equals: [ConfigMap/one, ConfigMap/one-more, Role/one]}, *queried]}
    insert:
      manager-ignored:
        - name: drop-group
          editApp: {jq: 'del(.spec.ignoreDifferences[0].group)'}
        - name: role-drifted
          eventually: {resources: [*ungrouped]}
  - name: name
    summary: A name narrows the rule to the object of exactly that name, and is no pattern.
    features: [ignore-by-name]
    steps:
      - name: ignore-path
        editApp: {merge: {spec: {ignoreDifferences: [{kind: ConfigMap, name: one, jsonPointers: *tier}, {kind: ServiceAccount, name: "o*", jsonPointers: *tier}]}}}
      - name: path-ignored
        eventually: {resources: [&unnamed {<<: *drifted, equals: [ConfigMap/one-more, Role/one, ServiceAccount/one]}]}
      - name: manager-ignored
        eventually: {resources: [*unnamed, *recompared]}
      - name: query-ignored
        eventually: {resources: [*unnamed, *queried]}
  - name: namespace
    summary: A rule for the objects' namespace holds, and one for another namespace, another name in it or a pattern does not.
    features: [ignore-by-namespace]
    steps:
      - name: ignore-path
        editApp:
          jq: |
            .spec.ignoreDifferences = [
              {kind: "ConfigMap", namespace: .spec.destination.namespace, jsonPointers: ["/metadata/labels/tier"]},
              {kind: "ServiceAccount", name: "one", namespace: "elsewhere", jsonPointers: ["/metadata/labels/tier"]},
              {kind: "ServiceAccount", name: "other", namespace: .spec.destination.namespace, jsonPointers: ["/metadata/labels/tier"]},
              {kind: "ServiceAccount", namespace: "*", jsonPointers: ["/metadata/labels/tier"]},
              {kind: "ServiceAccount", namespace: "elsewhere", jsonPointers: ["/metadata/labels/tier"]}]
  - name: wildcards
    summary: A star stands for every group or kind.
    features: [ignore-wildcards]
    steps:
      - name: ignore-path
        editApp: {merge: {spec: {ignoreDifferences: [{group: "*", kind: "*", jsonPointers: *tier}]}}}
      - name: path-ignored
        eventually: {app: {sync: Synced}}
      - name: manager-ignored
        eventually: {app: {sync: Synced}, resources: [*recompared]}
      - &all-queried {name: query-ignored, eventually: {app: {sync: Synced}, resources: [*queried]}}
  - name: named-wildcards
    summary: A name and a namespace narrow a rule for every group and kind too.
    features: [ignore-wildcards, ignore-by-name, ignore-by-namespace]
    steps:
      - name: ignore-path
        editApp:
          merge: {spec: {ignoreDifferences: [{group: "*", kind: "*", name: one, jsonPointers: *tier}, {group: "*", kind: "*", namespace: elsewhere, jsonPointers: *tier}]}}
          jq: .spec.ignoreDifferences[0].namespace = .spec.destination.namespace
      - {name: path-ignored, eventually: {resources: [&one-more {<<: *drifted, equals: [ConfigMap/one-more]}]}}
      - {name: manager-ignored, eventually: {resources: [*one-more, *recompared]}}
      - {name: query-ignored, eventually: {resources: [*one-more, *queried]}}
  - name: cluster-scoped
    summary: A rule holds for an object that has no namespace.
    features: [ignore-by-kind]
    steps:
      - name: install
        commit: {manifests: [&role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {<<: *low, name: ignore-scope}}]}
      - name: drift
        apply: {serverSide: true, manager: operator, manifests: [{<<: *role, metadata: {<<: *high, name: ignore-scope}}]}
      - {name: drifted, eventually: {app: {sync: OutOfSync}}}
      - name: ignore-path
        editApp: {merge: {spec: {ignoreDifferences: [{group: rbac.authorization.k8s.io, kind: ClusterRole, jsonPointers: *tier}]}}}
      - {name: path-ignored, eventually: {app: {sync: Synced}}}
      - {name: manager-ignored, eventually: {app: {sync: Synced}, resources: [*recompared]}}
      - *all-queried
