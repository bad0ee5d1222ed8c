apiVersion: argocd-conformance/v1
kind: Scenario
name: rolling-sync-loops
summary: A rolling sync syncs an app once for a commit, even if that leaves it OutOfSync.
links: [https://github.com/argoproj/argo-cd/pull/24507]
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
  - name: quiet
    app: synced-once
    consistently: {since: installed, app: {sync: [Synced, OutOfSync], newOperations: {atMost: 2}}}
variants:
  - name: left-to-prune
    summary: The commit removes an object, and pruning is off.
    known:
      - cause: defect
        argocd: "<3.3.0"
        failsAt: quiet
        matching: {app: {newOperations: {atLeast: 3}}}
        symptom: The set syncs the app again and again, since it stays OutOfSync.
        advice: Turn pruning on, or upgrade to 3.3 or later.
  - name: nothing-to-prune
    summary: The sync leaves the app Synced.
    steps:
      - name: release
        app: synced-once
        commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}
