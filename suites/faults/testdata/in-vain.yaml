apiVersion: argocd-conformance/v1
kind: Scenario
name: in-vain
summary: This waits until the deadline for an object that never comes.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests:
        # Beside a CronJob something may always move, so no standstill ends the wait before its deadline.
        - apiVersion: batch/v1
          kind: CronJob
          metadata: {name: yearly}
          spec: {schedule: "@yearly", suspend: true, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: none, image: none}]}}}}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}, within: 5m}
  - name: announce
    apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: last-check-is-next}}]}
  - name: awaited
    eventually:
      resources: [{ref: ConfigMap/never}]
