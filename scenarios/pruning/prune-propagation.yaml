apiVersion: argocd-conformance/v1
kind: Scenario
name: prune-propagation
summary: PrunePropagationPolicy says what becomes of the objects that a pruned object owns.
labels: [pruning]
features: [prune-propagation-policy]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: store}
          spec:
            serviceName: store
            selector: {matchLabels: {app: store}}
            template:
              metadata: {labels: {app: store}}
              spec:
                terminationGracePeriodSeconds: 0
                automountServiceAccountToken: false
                containers: [{name: store, image: "docker.io/library/busybox:1.36.1", command: [sleep, "86400"], resources: {requests: {cpu: 1m}}}]
  - name: first-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, health: Healthy, operation: Succeeded}
      resources: [{ref: Pod/store-0}]
  - name: hold-pod
    edit: {ref: Pod/store-0, merge: {metadata: {finalizers: [argocd-conformance/hold]}}}
  - name: remove
    commit: {remove: StatefulSet/store}
  - name: pruning-sync
    sync: {prune: true}
  - name: outcome
    eventually:
      resources:
        - {ref: StatefulSet/store, path: .metadata.finalizers, equals: [foregroundDeletion]}
        - &going {ref: Pod/store-0, path: .metadata.deletionTimestamp != null, equals: true}
  - name: release-pod
    edit: {ref: Pod/store-0, merge: {metadata: {finalizers: null}}}
  - name: pruned
    eventually:
      resources: [{ref: StatefulSet/store, absent: true}]
variants:
  - name: default
    summary: By default the owner stays until its pod has gone.
    control: true
  - name: foreground
    summary: So it does with foreground.
    application: {spec: {syncPolicy: {syncOptions: [PrunePropagationPolicy=foreground]}}}
  - name: background
    summary: With background, the owner goes first and its pod afterwards.
    application: {spec: {syncPolicy: {syncOptions: [PrunePropagationPolicy=background]}}}
    steps:
      - name: outcome
        eventually:
          resources: [{ref: StatefulSet/store, absent: true}, *going]
  - name: orphan
    summary: With orphan, the pod stays and has no owner.
    application: {spec: {syncPolicy: {syncOptions: [PrunePropagationPolicy=orphan]}}}
    steps:
      - name: outcome
        eventually:
          resources:
            - {ref: StatefulSet/store, absent: true}
            - {ref: Pod/store-0, path: ".metadata | [.ownerReferences, .deletionTimestamp]", equals: [null, null]}
