apiVersion: argocd-conformance/v1
kind: Scenario
name: hook-zero-ttl
summary: A sync gets past a PreSync Job that Kubernetes deletes as soon as it ends.
links: [https://github.com/argoproj/argo-cd/issues/21055]
labels: [public-bug, hooks]
features: [hook-presync]
# The fault is a race. Argo CD does not look at the Job during the pause after its wave, so a long pause decides it.
timers: {waveDelay: 10s}
steps:
  - name: install
    commit:
      fixture: gate
      patch:
        ref: Job/gate
        merge:
          metadata: {annotations: {argocd.argoproj.io/hook: PreSync}}
          spec: {ttlSecondsAfterFinished: 0}
  - name: manual-sync
    sync: {}
  - name: expired-within-the-pause
    premise: true
    eventually:
      resources:
        - {ref: Job/gate, path: .status.succeeded, equals: 1}
        - {ref: Job/gate, path: .metadata.deletionTimestamp != null, equals: true}
        - {ref: Application, path: .status.operationState.syncResult.resources, absent: true}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings}]
known:
  - cause: defect
    argocd: "<2.14.3 || >=2.14.4 <3.0.0"
    read: true
    failsAt: deployed
    matching:
      app: {operation: Running, message: waiting for completion of hook}
      resources: [{ref: Job/gate, absent: true}]
    symptom: The Job is gone before Argo CD sees it end, so the sync waits for ever.
    advice: Upgrade to 3.0.0 or later, or use the hook-delete-policy HookSucceeded in place of a short time to live.
