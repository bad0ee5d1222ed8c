apiVersion: argocd-conformance/v1
kind: Scenario
name: noticing-commits
summary: An app notices a new commit when it is refreshed, on request or by the clock.
labels: [operations]
application:
  spec: {source: {path: watched}, syncPolicy: {automated: {}}}
timers: {reconcile: 3600s}
# A step refreshes the app that it is about, so from the commit on the steps are about a bystander.
steps:
  - name: install
    commit:
      files:
        watched/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {release: one}"
        other/other.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}"
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: second-app
    app: bystander
    createApp:
      spec: {source: {path: other}, syncPolicy: {automated: {}}}
  - name: also-installed
    app: bystander
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: at-rest
    app: bystander
    consistently: {app: {sync: Synced}}
  - name: change
    app: bystander
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: outcome
    app: bystander
    eventually:
      within: 40s
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]
variants:
  - name: on-request
    summary: The annotation makes it notice, and is removed.
    features: [refresh]
    insert:
      change:
        - name: ask
          editApp: {merge: {metadata: {annotations: {argocd.argoproj.io/refresh: normal}}}}
      outcome:
        - name: request-cleared
          eventually:
            resources: [{ref: Application, path: '.metadata.annotations // {} | has("argocd.argoproj.io/refresh")', equals: false}]
  - name: periodic
    summary: With a short interval it notices unasked.
    features: [periodic-refresh]
    timers: &often {reconcile: 2s}
  - name: not-before
    summary: With a long interval and no request, it does not notice.
    features: [refresh, periodic-refresh]
    control: true
    steps: &unnoticed
      - name: outcome
        app: bystander
        consistently:
          since: at-rest
          resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
  - name: put-off-by-jitter
    summary: With a short interval but a jitter of years, it does not notice either.
    features: [periodic-refresh-jitter]
    timers: {reconcile: stock}
    settings: {config: {timeout.reconciliation: 10s, timeout.reconciliation.jitter: 90000h}}
    insert:
      change:
        - name: start-a-clock
          app: bystander
          apply:
            manifests:
              - apiVersion: batch/v1
                kind: Job
                metadata: {name: clock}
                spec:
                  parallelism: 0
                  activeDeadlineSeconds: 25
                  template: {spec: {restartPolicy: Never, containers: [{name: never-runs, image: "docker.io/library/busybox:1.36.1"}]}}
        - name: two-intervals-later
          app: bystander
          premise: true
          eventually:
            within: 120s
            resources: [{ref: Job/clock, path: .status.conditions | length, atLeast: 1}]
    steps: *unnoticed
  - name: no-jitter
    summary: With a jitter of zero, nothing puts the comparison off.
    features: [periodic-refresh-jitter]
    control: true
    timers: *often
