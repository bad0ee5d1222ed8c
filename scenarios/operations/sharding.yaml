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
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: sharded}
          spec: {source: {}, destination: {name: second}, syncPolicy: {automated: {}}}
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
      - &deployed {name: outcome, eventually: {resources: [{ref: ConfigMap/settings, cluster: second}]}}
  - name: one-controller
    summary: A controller that is alone takes every cluster, whatever its Secret says.
    control: true
    settings: {controllerEnv: {ARGOCD_CONTROLLER_REPLICAS: "1"}}
    steps: [*deployed]
