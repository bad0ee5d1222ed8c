apiVersion: argocd-conformance/v1
kind: Scenario
name: repo-error-grace
summary: A short outage of Git does not show in the status of an app that is only compared by the clock.
labels: [recovery]
features: [repo-error-grace-period]
application:
  spec: {source: {path: own}, syncPolicy: {automated: {}}}
timers: {reconcile: 2s}
# Checks refresh the app that they are about, which ends the grace, so the one under test is another.
steps:
  - name: install
    commit:
      files:
        own/own.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: own}"
        polled/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
  - name: second-app
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: polled}
          spec: {source: {path: polled}, syncPolicy: {automated: {}}}
  - name: installed
    app: polled
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: at-rest
    consistently: {app: {sync: Synced}}
  - name: take-git-away
    git: down
  - name: let-it-look
    apply:
      manifests:
        - apiVersion: batch/v1
          kind: Job
          metadata: {name: clock}
          spec:
            parallelism: 0
            activeDeadlineSeconds: 8
            template: {spec: {restartPolicy: Never, containers: [{name: never-runs, image: "docker.io/library/busybox:1.36.1"}]}}
  - name: outcome
    eventually:
      within: 60s
      resources:
        - {ref: Job/clock, path: .status.conditions | length, atLeast: 1}
        - {ref: Application/polled, path: .status.sync.status, equals: Synced}
variants:
  - name: periodic
    summary: Several intervals into the outage, the app is still Synced.
  - name: requested
    summary: A refresh that is asked for shows the error at once.
    control: true
    steps:
      - name: let-it-look
        app: polled
        refresh: {}
      - name: outcome
        eventually:
          resources: [{ref: Application/polled, path: .status.sync.status, equals: Unknown}]
