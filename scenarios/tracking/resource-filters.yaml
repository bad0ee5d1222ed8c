apiVersion: argocd-conformance/v1
kind: Scenario
name: resource-filters
summary: Argo CD neither deploys, watches nor prunes the kinds that its exclusions and inclusions leave out.
labels: [tracking]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: stray
    apply:
      manifests: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: stray}}]
  # The case's app is named like its namespace. The control shows that these marks make the object the app's.
  - name: mark-stray
    edit:
      ref: PodDisruptionBudget/stray
      jq: |
        .metadata |= (.labels["app.kubernetes.io/instance"] = .namespace
          | .annotations["argocd.argoproj.io/tracking-id"] = "\(.namespace):policy/PodDisruptionBudget:\(.namespace)/stray")
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: &one {name: one}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: *one}
        - {apiVersion: v1, kind: LimitRange, metadata: *one}
        - {apiVersion: v1, kind: ResourceQuota, metadata: *one}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: *one}
        - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: *one}
        - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: *one, spec: {podSelector: {matchLabels: {app: none}}}}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - &kinds
          ref: Application
          path: '[.status.resources[].kind] | sort'
          equals: [ConfigMap, LimitRange, NetworkPolicy, PodDisruptionBudget, ResourceQuota, Role, Secret, ServiceAccount]
        - {ref: PodDisruptionBudget/stray, absent: true}
        - {ref: Application, path: '[.status.conditions[]?] | length', equals: 0}
variants:
  - name: default
    summary: By default all these kinds are managed.
    control: true
    features: [resource-exclusions, resource-inclusions, built-in-exclusions]
  - name: exclusions
    summary: A rule excludes what matches all of its groups, kinds and clusters, a list that is left out matches anything, and a kind is no pattern.
    features: [resource-exclusions]
    settings: &exclusions
      config:
        resource.exclusions: |
          - {apiGroups: [example.com, "networking.*"], kinds: ["*"], clusters: ["*.invalid", "https://*"]}
          - {apiGroups: [policy]}
          - {kinds: [PodTemplate, LimitRange]}
          - {apiGroups: ["*"], kinds: ["*"], clusters: ["https://other.invalid"]}
          - {apiGroups: ["*"], kinds: [ResourceQuota]}
          - {apiGroups: ["*"], kinds: [Role], clusters: ["*.invalid"]}
          - {apiGroups: [apps], kinds: [ServiceAccount]}
          - {apiGroups: ["["], kinds: [Secret]}
          - {kinds: ["Service*"]}
          - {kinds: [RoleBinding], clusters: ["https://kubernetes.default.svc"]}
          - {apiGroups: ["[", apps], kinds: [ControllerRevision]}
        resource.inclusions: |
          - {apiGroups: [apps], kinds: [Deployment], clusters: ["*.invalid"]}
    steps:
      - name: installed
        eventually:
          app: &warned {sync: Synced, operation: Succeeded, condition: ExcludedResourceWarning}
          resources:
            - {<<: *kinds, equals: [ConfigMap, Role, Secret, ServiceAccount]}
            - {ref: NetworkPolicy/one, absent: true}
            - {ref: PodDisruptionBudget/stray}
  - name: inclusions
    summary: Only what is included for this cluster, and not excluded too, is managed.
    features: [resource-inclusions]
    settings:
      config:
        resource.inclusions: |
          - {apiGroups: [""], kinds: [ConfigMap, Secret, Namespace], clusters: ["*.invalid", "https://*"]}
          - {apiGroups: [example.com, "rbac.*"]}
          - {apiGroups: ["*"], kinds: [ServiceAccount], clusters: ["*.invalid"]}
        resource.exclusions: |
          - {kinds: [Secret]}
    steps:
      - name: installed
        eventually:
          app: *warned
          resources:
            - {<<: *kinds, equals: [ConfigMap, Role]}
            - {ref: NetworkPolicy/one, absent: true}
            - {ref: PodDisruptionBudget/stray}
  - name: inclusions-elsewhere
    summary: Inclusions for other clusters alone do not narrow this one.
    features: [resource-inclusions]
    settings: *exclusions
    omit: &no-stray [stray, mark-stray]
    steps:
      - {name: install, commit: {fixture: settings}}
      - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}]}}
  - name: only-that-cluster
    summary: A kind that is excluded by one cluster's address is still deployed to another cluster.
    features: [resource-exclusions]
    settings: *exclusions
    omit: *no-stray
    steps:
      - name: install
        commit:
          fixture: settings
          manifests: [{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: *one, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: one}}]
      - {name: installed, eventually: {app: *warned, resources: [{ref: RoleBinding/one, absent: true}]}}
    insert:
      installed:
        - {name: second-app, app: resource-filters-second, createApp: {spec: {destination: {name: second}, syncPolicy: {automated: {}}}}}
        - name: deployed-there
          app: resource-filters-second
          eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: RoleBinding/one, cluster: second}]}
  - name: invalid-pattern
    summary: A rule with an invalid pattern beside a valid one excludes nothing.
    features: [resource-exclusions]
    settings: *exclusions
    omit: *no-stray
    steps:
      - name: install
        commit: {fixture: settings, manifests: [{apiVersion: apps/v1, kind: ControllerRevision, metadata: *one, revision: 1, data: {}}]}
      - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ControllerRevision/one}]}}
    known:
      - cause: defect
        failsAt: installed
        matching: {app: *warned, resources: [{ref: ControllerRevision/one, absent: true}]}
        symptom: Only the invalid pattern is passed over, although the page on declarative setup says that the whole rule is.
        advice: Remove a rule that is not meant to hold.
  - name: built-in
    summary: Events, metrics and Leases are excluded whatever argocd-cm says.
    features: [built-in-exclusions]
    settings: *exclusions
    omit: *no-stray
    steps:
      - name: install
        commit:
          fixture: settings
          manifests:
            - {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: *one}
            - {apiVersion: v1, kind: Event, metadata: *one}
            - {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: two}}
            - {apiVersion: metrics.k8s.io/v1beta1, kind: DiskMetrics, metadata: *one}
      - &only-settings
        name: installed
        eventually: {app: *warned, resources: [{<<: *kinds, equals: [ConfigMap]}]}
  - name: installed-defaults
    summary: The exclusions that Argo CD is installed with leave out EndpointSlices.
    features: [default-exclusions]
    omit: *no-stray
    steps:
      - &slice
        name: install
        commit: {fixture: settings, manifests: [{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: *one, addressType: IPv4}]}
      - *only-settings
  - name: defaults-replaced
    summary: Exclusions of one's own replace those.
    control: true
    features: [default-exclusions]
    settings: *exclusions
    omit: *no-stray
    steps:
      - *slice
      - {name: installed, eventually: {app: {operation: Succeeded}, resources: [{ref: EndpointSlice/one}]}}
