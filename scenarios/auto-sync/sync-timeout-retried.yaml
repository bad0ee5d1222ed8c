apiVersion: argocd-conformance/v1
kind: Scenario
name: sync-timeout-retried
summary: A sync that runs into the controller's timeout ends there, and starts no retry that has no time left.
links: [https://github.com/argoproj/argo-cd/issues/22037, https://github.com/argoproj/argo-cd/pull/24020]
labels: [public-bug, auto-sync]
features: [sync-timeout]
application:
  spec:
    syncPolicy:
      automated: {prune: true}
      retry: {limit: 1, backoff: {duration: 1s, factor: 1}}
settings:
  params: {controller.sync.timeout.seconds: "1"}
steps:
  # The claim never binds, so the second wave never starts.
  - name: install
    commit:
      manifests:
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: data}
          spec: {storageClassName: no-such-class, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
  - name: timed-out
    eventually: {app: {operation: Failed, message: Operation terminated}}
  - name: not-retried
    consistently:
      comparisons: 1
      resources: [{ref: Application, path: .status.operationState.retryCount, absent: true}]
known:
  - cause: change
    argocd: "<2.14.0"
    failsAt: timed-out
    matching: {app: {operation: Running, health: [Progressing, Missing], message: waiting for healthy state}}
    symptom: The controller has no sync timeout yet, so the sync waits for ever.
    advice: Upgrade to 3.2.0, or terminate the operation.
    link: https://github.com/argoproj/argo-cd/pull/20816
  - cause: defect
    argocd: ">=2.14.0 <3.2.0"
    failsAt: not-retried
    matching: {app: {operation: Failed, message: 'Operation terminated \(retried 1 times\)'}}
    symptom: The sync is retried on the clock that has already run out, so each retry is started and then terminated.
    advice: Upgrade to 3.2.0, where the timeout ends the sync and its retries. Until then keep the retry limit low.
