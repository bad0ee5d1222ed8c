apiVersion: argocd-conformance/v1
kind: Scenario
name: gate-recovery
summary: After an automated sync has given up on a gate Job, deleting the Job starts no new one, and a manual sync recovers the app.
labels: [founding, gates]
features: [replace-resource]
# Self-heal is off whenever the Job is created: a busy controller may heal a Job that its cache has not seen yet, and Replace makes that matter.
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: gate
      patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Replace=true}}}}
  - name: installed
    eventually:
      app: {sync: Synced, health: Healthy, operation: Succeeded}
      resources: [{ref: Job/gate, path: .status.succeeded, equals: 1}]
  - name: self-heal-on
    editApp: {merge: {spec: {syncPolicy: {automated: {selfHeal: true}}}}}
  - name: new-image
    commit:
      patch: {ref: Job/gate, jq: '.spec.template.spec.containers[0].image = "docker.io/library/busybox:1.37.0"'}
  - name: gave-up
    eventually: {app: {sync: OutOfSync, operation: Failed}}
  - name: delete-job
    delete: {ref: Job/gate}
  - name: look-again
    refresh: {}
  - name: still-stuck
    consistently:
      app: {sync: OutOfSync, newOperations: 0}
      resources: [{ref: Job/gate, absent: true}]
  - name: self-heal-off
    editApp: {merge: {spec: {syncPolicy: {automated: {selfHeal: false}}}}}
  - name: manual-sync
    sync: {}
  - name: new-gate-ran
    eventually:
      resources:
        - {ref: Job/gate, path: ".spec.template.spec.containers[0].image", equals: "docker.io/library/busybox:1.37.0"}
        - {ref: Job/gate, path: .status.succeeded, equals: 1}
  - name: settled
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
