apiVersion: argocd-conformance/v1
kind: Scenario
name: system-ignore
summary: An ignore rule in argocd-cm hides drift in an app that does not ask for it.
labels: [ignore-rules]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: &in-git {name: one, labels: {pointed: git, queried: git, managed: git}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: *in-git}
        - {apiVersion: v1, kind: ServiceAccount, metadata: *in-git}
        - {apiVersion: v1, kind: Secret, metadata: {name: one, annotations: {pointed: git, queried: git, managed: git, untouched: git}}}
        - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: one, annotations: {pointed: git}}, spec: &nobody {podSelector: {matchLabels: {app: none}}}}
        - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: one}, spec: {maxUnavailable: 1}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: operator-writes
    apply:
      serverSide: true
      manager: operator
      manifests: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: &managed {name: one, labels: {managed: live}}}]
  - name: agent-writes
    apply:
      serverSide: true
      manager: agent
      manifests: [{apiVersion: v1, kind: Secret, metadata: {name: one, annotations: {managed: live}}}]
  - name: person-writes
    apply:
      serverSide: true
      manager: person
      manifests:
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: &live {name: one, labels: {pointed: live, queried: live}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: *live}
        - {apiVersion: v1, kind: ServiceAccount, metadata: *live}
        - {apiVersion: v1, kind: Secret, metadata: {name: one, annotations: {pointed: live, queried: live}}}
        - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: one, annotations: {pointed: live}}, spec: *nobody}
        - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: one}, spec: {maxUnavailable: 2}}
  - name: compared
    eventually:
      resources:
        - {ref: Application, path: ".status.resources[].status", equals: OutOfSync}
variants:
  - name: no-rule
    summary: By default all these changes are drift.
    control: true
    features: [system-ignore-kind, system-ignore-all, system-ignore-single-key]
  - name: for-a-kind
    summary: A kind's pointers, expressions and managers hold for that kind alone, and add to the app's own rules.
    features: [system-ignore-kind]
    settings: &rules
      config:
        resource.customizations.ignoreDifferences.rbac.authorization.k8s.io_Role: |
          {jsonPointers: [/metadata/labels/pointed], jqPathExpressions: [.metadata.labels.queried], managedFieldsManagers: [operator]}
        resource.customizations.ignoreDifferences.ConfigMap: |
          {jsonPointers: [/metadata/labels/pointed], managedFieldsManagers: [operator]}
        resource.customizations.ignoreDifferences.admissionregistration.k8s.io_MutatingWebhookConfiguration: |
          jqPathExpressions: [".webhooks[]?.clientConfig.caBundle"]
        resource.customizations.ignoreDifferences.all: |
          {jsonPointers: [/metadata/annotations/pointed], jqPathExpressions: [.metadata.annotations.queried], managedFieldsManagers: [agent]}
        resource.customizations: |
          policy/PodDisruptionBudget:
            ignoreDifferences: |
              jsonPointers: [/spec/maxUnavailable]
    application:
      spec:
        ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/metadata/labels/queried]}]
    steps:
      - name: compared
        eventually:
          resources:
            - {ref: Application, path: '.status.resources[] | select(.kind | IN("Role", "ConfigMap")) | .status', equals: Synced}
            - {ref: Application, path: '.status.resources[] | select(.kind == "ServiceAccount") | .status', equals: OutOfSync}
  - name: cluster-scoped
    summary: A kind's expression holds for an object without a namespace, in every item of a list.
    features: [system-ignore-kind]
    settings: *rules
    omit: [agent-writes, person-writes]
    steps:
      - name: install
        commit:
          manifests:
            # Without rules, these webhooks are never called.
            - apiVersion: admissionregistration.k8s.io/v1
              kind: MutatingWebhookConfiguration
              metadata: {name: system-ignore}
              webhooks:
                - &hook {name: one.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {caBundle: Z2l0, service: {namespace: none, name: none}}}
                - {<<: *hook, name: two.example.com}
      - name: operator-writes
        edit: {ref: MutatingWebhookConfiguration/system-ignore, jq: '.webhooks[].clientConfig.caBundle = "bGl2ZQ=="'}
      - name: compared
        eventually: {app: {sync: Synced}}
  - name: core-kind-managers
    summary: Managers are ignored for a kind of the core group too.
    features: [system-ignore-kind]
    settings: *rules
    omit: [agent-writes, person-writes]
    steps:
      - name: operator-writes
        apply: {serverSide: true, manager: operator, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: *managed}]}
      - name: compared
        eventually: {app: {sync: Synced}}
    known:
      - cause: defect
        failsAt: compared
        matching: {app: {sync: OutOfSync}}
        symptom: Under a key without a group, pointers and expressions hold but managedFieldsManagers is passed over.
        advice: Put the managers in the Application's own rule, or under the key for all kinds.
  - name: for-all
    summary: The pointers, expressions and managers under `all` hold for every group and kind, also beside a kind's and an app's own rules.
    features: [system-ignore-all]
    settings: *rules
    application: {spec: {ignoreDifferences: [{kind: Secret, jsonPointers: [/data]}]}}
    patches:
      install: [{ref: Role/one, merge: {metadata: {annotations: {pointed: git}}}}]
    insert:
      installed: [{name: annotate-role, edit: {ref: Role/one, merge: {metadata: {annotations: {pointed: live}}}}}]
    steps:
      - name: compared
        eventually:
          resources:
            - {ref: Application, path: '.status.resources[] | select(.kind | IN("Secret", "NetworkPolicy", "Role")) | .status', equals: Synced}
            - {ref: Application, path: '.status.resources[] | select(.kind == "ServiceAccount") | .status', equals: OutOfSync}
  - name: single-key
    summary: A rule may stand in the one key resource.customizations, beside the split keys.
    features: [system-ignore-single-key]
    settings: *rules
    steps:
      - name: compared
        eventually:
          resources: [{ref: Application, path: '.status.resources[] | select(.kind == "PodDisruptionBudget") | .status', equals: Synced}]
