apiVersion: argocd-conformance/v1
kind: Scenario
name: rolling-sync-loops
summary: Once a rolling sync has seen its sync of an app, it asks for no more, even if the app stays OutOfSync.
links: [https://github.com/argoproj/argo-cd/pull/24507, https://github.com/argoproj/argo-cd/issues/21502]
labels: [public-bug, application-sets]
features: [set-rolling-sync]
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
application:
  spec:
    source: {path: root}
    syncPolicy: {automated: {}}
steps:
  - name: parts
    commit:
      into: part
      fixture: settings
      manifests: {apiVersion: v1, kind: ConfigMap, metadata: {name: old}}
  - name: install
    commit:
      into: root
      manifests:
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: synced-once, namespace: argocd}
        spec:
          generators: [{list: {elements: [{stage: only}]}}]
          strategy:
            type: RollingSync
            rollingSync: {steps: [{matchExpressions: [{key: stage, operator: In, values: [only]}]}]}
          template:
            metadata: {name: synced-once, labels: {stage: "{{stage}}"}}
            spec: {source: {path: part}}
  - name: installed
    app: synced-once
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: release
    app: synced-once
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
      remove: ConfigMap/old
  - name: deployed
    app: synced-once
    eventually: {resources: {ref: ConfigMap/settings, path: .data.release, equals: two}}
  # Until then the set asks again whenever a sync ends, so their number depends on timing. Its last request may still be waiting.
  - name: seen-by-set
    eventually: {resources: {ref: ApplicationSet/synced-once, path: ".status.applicationStatus[0].status", matches: Progressing|Healthy}}
  - name: quiet
    app: synced-once
    consistently: {app: {sync: [Synced, OutOfSync], newOperations: {atMost: 1}}}
variants:
  - name: left-to-prune
    summary: The commit removes an object, and pruning is off.
    known:
      - cause: defect
        argocd: "<3.3.0"
        failsAt: quiet
        matching: {app: {newOperations: {atLeast: 2}}}
        symptom: The set syncs the app again and again, since it stays OutOfSync.
        advice: Turn pruning on, or upgrade to 3.3 or later.
  - name: nothing-to-prune
    summary: The sync leaves the app Synced.
    steps:
      - name: release
        app: synced-once
        commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}
