apiVersion: argocd-conformance/v1
kind: Scenario
name: retry-policy
summary: A failing automated sync is retried as often, and after such pauses, as the retry policy says.
labels: [auto-sync]
application:
  spec: {syncPolicy: {automated: {}}}
# A busy machine makes pauses longer, so only their least length is checked.
steps:
  - name: break
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: broken, labels: {release: not a label}}}]
  - name: outcome
    eventually:
      app: {operation: Failed}
      resources: [{ref: Application, path: &retries .status.operationState.retryCount // 0, equals: 2}]
variants:
  - name: limit
    summary: With a limit of two, the sync fails after two retries.
    features: [retry-limit]
    application: {spec: {syncPolicy: {retry: {limit: 2, backoff: {duration: 1s, factor: 1}}}}}
  - name: unlimited
    summary: With a negative limit, the retries go on past the default of five.
    features: [retry-limit]
    application: {spec: {syncPolicy: {retry: {limit: -1, backoff: {duration: 1s, factor: 1}}}}}
    steps:
      - name: outcome
        eventually:
          app: {operation: Running}
          resources: [{ref: Application, path: *retries, atLeast: 6}]
  - name: five-by-default
    summary: Without a policy, the sync is allowed five retries.
    features: [retry-limit]
    timers: {retry: stock}
    steps:
      - name: outcome
        eventually:
          app: {operation: Running}
          resources:
            - {ref: Application, path: *retries, atLeast: 1}
            - {ref: Application, path: .status.operationState.operation.retry.limit, equals: 5}
  - name: none
    summary: With a limit of zero, the first failure ends the sync.
    features: [retry-limit]
    control: true
    application: {spec: {syncPolicy: {retry: {limit: 0}}}}
    steps:
      - name: outcome
        eventually:
          app: {operation: Failed}
          resources: [{ref: Application, path: *retries, equals: 0}]
  - name: duration
    summary: The retry waits for the duration, in which a bare number means seconds.
    features: [retry-backoff]
    application: {spec: {syncPolicy: {retry: {limit: 1, backoff: {duration: "15", factor: 1}}}}}
    steps:
      - name: outcome
        eventually:
          within: 90s
          app: {operation: Failed}
          resources: [{ref: Application, path: &took '.status.operationState | (.finishedAt | fromdate) - (.startedAt | fromdate)', atLeast: 15}]
  - name: factor-and-maximum
    summary: The factor makes a millisecond an hour, and the maximum cuts that to eight seconds.
    features: [retry-backoff]
    application: {spec: {syncPolicy: {retry: {limit: 2, backoff: {duration: 1ms, factor: 3600000, maxDuration: 8s}}}}}
    steps:
      - name: outcome
        eventually:
          within: 90s
          app: {operation: Failed}
          resources: [{ref: Application, path: *took, atLeast: 8}]
  - name: minutes
    summary: A duration may be in minutes, and the first retry is announced for just that much later.
    features: [retry-backoff]
    application: {spec: {syncPolicy: {retry: {limit: 1, backoff: {duration: 7m, factor: 2, maxDuration: 1h}}}}}
    steps:
      - name: outcome
        eventually:
          resources:
            # The message has the controller's local time. Time zones differ by quarters of an hour.
            - &announced
              ref: Application
              path: '.status.operationState | ((.message | capture("attempt #1 at [0-9]+:(?<m>[0-9]{2})").m | tonumber) + 60 - (.finishedAt[14:16] | tonumber)) % 15'
              equals: 7
  - name: maximum-in-seconds
    summary: The maximum cuts the first pause too, and a bare number means seconds there as well.
    features: [retry-backoff]
    application: {spec: {syncPolicy: {retry: {limit: 1, backoff: {duration: 1h, maxDuration: "480"}}}}}
    steps: [{name: outcome, eventually: {resources: [{<<: *announced, equals: 8}]}}]
  - name: three-minutes-at-most
    summary: Without a maximum, a pause is cut to three minutes.
    features: [retry-backoff]
    control: true
    application: {spec: {syncPolicy: {retry: {limit: 1, backoff: {duration: 1h}}}}}
    steps: [{name: outcome, eventually: {resources: [{<<: *announced, equals: 3}]}}]
  - name: doubles-by-default
    summary: Without a factor each pause is twice the last, so three that start at a second take seven or more.
    features: [retry-backoff]
    application: {spec: {syncPolicy: {retry: {limit: 3, backoff: {duration: 1s}}}}}
    steps:
      - name: outcome
        eventually:
          app: {operation: Failed}
          resources: [{ref: Application, path: *took, atLeast: 7}]
  - name: default-pause
    summary: Without a back-off, the retry comes after five seconds or more.
    features: [retry-backoff]
    control: true
    application: {spec: {syncPolicy: {retry: {limit: 1}}}}
    steps:
      - name: outcome
        eventually:
          within: 90s
          app: {operation: Failed}
          resources: [{ref: Application, path: *took, atLeast: 5}]
