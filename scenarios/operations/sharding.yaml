apiVersion: argocd-conformance/v1
kind: Scenario
name: sharding
summary: A controller that is one of two shards leaves the apps of the other shard's clusters alone.
labels: [operations]
features: [controller-sharding]
settings:
  controllerEnv: {ARGOCD_CONTROLLER_REPLICAS: "2", ARGOCD_CONTROLLER_SHARD: "0"}
steps:
  - name: install
    commit: {fixture: settings}
  - name: assign
    edit: {ref: Secret/second, namespace: argocd, merge: {stringData: {shard: "1"}}}
  # No status says when a running controller has read the Secret.
  - name: read
    restart: controller
  - name: add-app
    apply:
      manifests:
        # A controller refuses this app at once. A valid one would first wait for the cluster's cache, and might seem to be left alone.
        - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: sharded}, spec: {description: Permits nothing.}}
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: sharded}
          spec: {project: sharded, source: {}, destination: {name: second}}
  - name: outcome
    consistently: {resources: [{ref: Application/sharded, path: .status.sync.status, absent: true}]}
variants:
  - name: other-shard
    summary: The cluster's Secret assigns it by hand.
  - name: round-robin
    summary: Round-robin gives the second cluster to the second shard.
    settings: {params: {controller.sharding.algorithm: round-robin}}
    omit: [assign]
  - name: own-shard
    summary: An assignment by hand wins over the algorithm.
    settings: {params: {controller.sharding.algorithm: round-robin}}
    steps:
      - {name: assign, edit: {ref: Secret/second, namespace: argocd, merge: {stringData: {shard: "0"}}}}
      - &taken {name: outcome, eventually: {resources: [{ref: Application/sharded, path: .status.sync.status, equals: Unknown}]}}
  - name: one-controller
    summary: A controller that is alone takes every cluster, whatever its Secret says.
    control: true
    settings: {controllerEnv: {ARGOCD_CONTROLLER_REPLICAS: "1"}}
    steps: [*taken]
  - name: by-uid
    summary: By default the FNV hash of a Secret's uid gives its cluster's shard.
    omit: [assign]
    insert:
      install:
        - name: add-clusters
          apply:
            manifests:
              - &cluster
                apiVersion: v1
                kind: Secret
                metadata: {name: sharded-a, namespace: argocd, labels: &cluster-labels {argocd.argoproj.io/secret-type: cluster, fleet: sharded}}
                stringData: {name: sharded-a, server: "scenario://repo/a"}
              - {<<: *cluster, metadata: {name: sharded-b, namespace: argocd, labels: *cluster-labels}, stringData: {name: sharded-b, server: "scenario://repo/b"}}
              - {<<: *cluster, metadata: {name: sharded-c, namespace: argocd, labels: *cluster-labels}, stringData: {name: sharded-c, server: "scenario://repo/c"}}
              - {<<: *cluster, metadata: {name: sharded-d, namespace: argocd, labels: *cluster-labels}, stringData: {name: sharded-d, server: "scenario://repo/d"}}
              - {<<: *cluster, metadata: {name: sharded-e, namespace: argocd, labels: *cluster-labels}, stringData: {name: sharded-e, server: "scenario://repo/e"}}
        # That hash is even if the sum of the bytes is odd.
        - {name: predict-a, edit: &predict {ref: Secret/sharded-a, namespace: argocd, jq: '.metadata.labels.ours = (.metadata.uid | explode | add % 2 == 1 | tostring)'}}
        - {name: predict-b, edit: {<<: *predict, ref: Secret/sharded-b}}
        - {name: predict-c, edit: {<<: *predict, ref: Secret/sharded-c}}
        - {name: predict-d, edit: {<<: *predict, ref: Secret/sharded-d}}
        - {name: predict-e, edit: {<<: *predict, ref: Secret/sharded-e}}
      outcome: [{name: stays, consistently: {resources: [&predicted {ref: Application.argoproj.io, path: '(.status.conditions != null | tostring) == .metadata.labels.ours', equals: true}]}}]
    steps:
      - name: add-app
        apply:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: ApplicationSet
              metadata: {name: sharded}
              spec:
                generators: [{clusters: {selector: {matchLabels: {fleet: sharded}}}}]
                syncPolicy: {preserveResourcesOnDeletion: true}
                template: {metadata: {name: '{{name}}', labels: {ours: '{{metadata.labels.ours}}'}}, spec: {source: {}, destination: {server: '{{server}}'}}}
      - {name: outcome, eventually: {resources: [{ref: Application.argoproj.io, count: 5}, *predicted]}}
