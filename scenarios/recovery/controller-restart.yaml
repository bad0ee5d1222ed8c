apiVersion: argocd-conformance/v1
kind: Scenario
name: controller-restart
summary: A restarted controller carries on with the sync that was under way, and does not run its hook again.
labels: [recovery]
features: [sync-survives-restart]
# Before 3.3.11, and on 3.4.0 to 3.4.2, a race at the controller's start now and then ends the sync: argo-cd#27672.
steps:
  # With a parallelism of zero, the Job starts no pod and stays Progressing.
  - name: install
    commit:
      fixture: gate
      patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PreSync}}, spec: {parallelism: 0}}}
  - name: manual-sync
    sync: {}
  - name: waiting
    eventually:
      app: {operation: Running, message: waiting for completion of hook}
      resources: [{ref: Job/gate}]
  - name: restart
    restart: controller
  - name: still-waiting
    consistently:
      app: {operation: Running}
      resources: [{ref: ConfigMap/settings, absent: true}, {ref: Job/gate, path: .metadata.uid, sameAs: waiting}]
  - name: release
    edit: {ref: Job/gate, merge: {spec: {parallelism: 1}}}
  - name: finished
    eventually:
      app: {sync: Synced, operation: Succeeded, newHistory: 1}
      resources:
        - {ref: ConfigMap/settings}
        - {ref: Job/gate, path: .metadata.uid, sameAs: waiting}
        - {ref: Application, path: .status.operationState.startedAt, sameAs: waiting}
