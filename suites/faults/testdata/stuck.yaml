# Each names a namespace, so a second round cannot begin until the first has been cleaned up.
apiVersion: argocd-conformance/v1
kind: Scenario
name: finalizers
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io, example.com/never]}
  spec:
    destination: {namespace: finalizers}
    syncPolicy: {automated: {}}
steps:
  - name: clean-slate
    eventually:
      resources: [{ref: Namespace/finalizers, absent: true}]
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: Namespace, metadata: {name: finalizers}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/never]}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: delete
    deleteApp: {}
  - name: stuck
    eventually:
      resources: [{ref: ConfigMap/held, path: .metadata.deletionTimestamp, matches: "."}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: endless-operation
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
  spec:
    destination: {namespace: default}
    syncPolicy: {automated: {}}
steps:
  - name: clean-slate
    eventually:
      resources: [{ref: Job/endless, absent: true}]
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: never-reached}}
        - apiVersion: batch/v1
          kind: Job
          metadata:
            name: endless
            annotations: {argocd.argoproj.io/hook: PreSync}
          spec:
            template:
              metadata:
                annotations: {argocd-conformance/run-for: 24h}
              spec:
                restartPolicy: Never
                containers: [{name: wait, image: "docker.io/library/busybox:1.36.1", command: [sleep, "86400"]}]
  - name: stuck
    eventually:
      app: {operation: Running}
      resources: [{ref: Job/endless, path: .status.active, equals: 1}]
