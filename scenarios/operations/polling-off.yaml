apiVersion: argocd-conformance/v1
kind: Scenario
name: polling-off
summary: With timeout.reconciliation 0, an app notices a commit only when it is asked to.
labels: [operations]
features: [periodic-refresh]
application:
  spec: {source: {path: watched}, syncPolicy: {automated: {}}}
timers: {reconcile: stock}
settings: {config: {timeout.reconciliation: 0s, timeout.reconciliation.jitter: 0s}}
# A step refreshes the app that it is about, so from the commit on the steps are about a bystander.
steps:
  - name: install
    commit:
      files:
        watched/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {release: one}"
        other/other.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}"
  - {name: installed, eventually: &synced {app: {sync: Synced, operation: Succeeded}}}
  - {name: second-app, app: bystander, createApp: {spec: {source: {path: other}, syncPolicy: {automated: {}}}}}
  - {name: also-installed, app: bystander, eventually: *synced}
  - {name: at-rest, app: bystander, consistently: *synced}
  - {name: change, app: bystander, commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}}
  # Any change to an app makes the controller ask whether its comparison is due.
  - {name: touch, editApp: {merge: {metadata: {labels: {touched: "yes"}}}}}
  - {name: unnoticed, app: bystander, consistently: {resources: [&release {ref: ConfigMap/settings, path: .data.release, equals: one}]}}
  - {name: ask, refresh: {}}
  - {name: noticed, eventually: {resources: [{<<: *release, equals: two}]}}
