apiVersion: argocd-conformance/v1
kind: Scenario
name: terminate-sync
summary: A sync waits for its hook for as long as that takes, unless it is terminated.
labels: [operations]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  # With a parallelism of zero, the Job starts no pod and stays Progressing.
  - name: install
    commit:
      fixture: gate
      patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PreSync}}, spec: {parallelism: 0}}}
  - name: waiting
    eventually:
      app: {operation: Running, message: waiting for completion of hook}
      resources: [{ref: Job/gate}]
  - name: end-the-wait
    terminate: {}
  - name: outcome
    eventually:
      app: {sync: OutOfSync, operation: Failed, message: Operation terminated, newHistory: 0}
      resources:
        - {ref: Job/gate, absent: true}
        - {ref: ConfigMap/settings, absent: true}
        - {ref: Application, path: .status.operationState.retryCount // 0, equals: 0}
variants:
  - name: terminated
    summary: The sync fails without a retry, its hook is deleted, and the manifests are not applied.
    features: [terminate-sync]
  - name: left-running
    summary: Nothing ends the sync, and it succeeds when its hook does.
    features: [terminate-sync, sync-timeout, sync-survives-restart]
    control: true
    insert:
      waiting:
        - name: still-waiting
          consistently: {app: {operation: Running}}
    steps:
      - name: end-the-wait
        edit: {ref: Job/gate, merge: {spec: {parallelism: 1}}}
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Application, path: .status.operationState.retryCount // 0, equals: 0}]
