apiVersion: argocd-conformance/v1
kind: Scenario
name: rate-limits
summary: The controller's rate limits put a pause between the comparisons of an app.
labels: [operations]
features: [controller-rate-limits]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: first
    refresh: {}
  - name: second
    refresh: {}
  - name: third
    refresh: {}
  - name: change
    commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}
  # Without a limit, all of this takes about a second.
  - name: paused
    eventually:
      resources: [{ref: Application, path: '.status.history | (.[1].deployStartedAt | fromdate) - (.[0].deployedAt | fromdate)', atLeast: 5}]
variants:
  - name: base-delay
    summary: Without a cool-down, each pause is the base delay.
    settings: {controllerEnv: {WORKQUEUE_BASE_DELAY_NS: "2000000000"}}
  - name: back-off
    summary: Within the cool-down, the pause grows by the factor, up to the longest delay.
    settings:
      controllerEnv:
        {WORKQUEUE_FAILURE_COOLDOWN_NS: &hour "3600000000000", WORKQUEUE_BASE_DELAY_NS: "1", WORKQUEUE_BACKOFF_FACTOR: "1e10", WORKQUEUE_MAX_DELAY_NS: "2000000000"}
  - name: cooled-down
    summary: Once the cool-down has passed, the pause is the base delay again, and not the hour that it would have grown to.
    settings: {controllerEnv: {WORKQUEUE_FAILURE_COOLDOWN_NS: "1", WORKQUEUE_BACKOFF_FACTOR: "1e10", WORKQUEUE_MAX_DELAY_NS: *hour}}
    steps: &never-held [{name: paused, eventually: {resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]}}]
  - name: bucket
    summary: Once the bucket is empty, apps are queued at its rate.
    settings: {controllerEnv: {WORKQUEUE_BUCKET_SIZE: "1", WORKQUEUE_BUCKET_QPS: "1"}}
  - name: not-limited
    summary: Without a cool-down there is no back-off, and without a rate no bucket.
    control: true
    settings: {controllerEnv: {WORKQUEUE_BACKOFF_FACTOR: "1e10", WORKQUEUE_MAX_DELAY_NS: *hour, WORKQUEUE_BUCKET_SIZE: "1"}}
    steps: *never-held
