apiVersion: argocd-conformance/v1
kind: Scenario
name: delete-mid-wave
summary: A sync ends when the object that its wave waits for is deleted.
links: [https://github.com/argoproj/argo-cd/issues/25323]
labels: [public-bug, sync-options]
features: [wave-waits-for-health]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: never-bound}
          spec:
            storageClassName: no-such-class
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 1Mi}}
      patch: {ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-wave: "1"}}}}
  - name: manual-sync
    sync: {}
  - name: waiting
    eventually:
      app: {operation: Running, message: waiting for healthy state}
      resources: [{ref: PersistentVolumeClaim/never-bound}]
  - name: delete-claim
    delete: {ref: PersistentVolumeClaim/never-bound}
  - name: sync-ended
    eventually: {app: {operation: [Failed, Error]}}
known:
  - cause: defect
    argocd: "<3.4.0"
    failsAt: sync-ended
    matching:
      app: {operation: Running}
      resources: [{ref: PersistentVolumeClaim/never-bound, absent: true}]
    symptom: The sync waits for ever for an object that no longer exists.
    advice: Upgrade to 3.4.0 or later, or terminate the operation and sync again.
