apiVersion: argocd-conformance/v1
kind: Scenario
name: respect-ignore-only-label
summary: An object whose only label is somebody else's, and is ignored, turns Synced again after a commit.
labels: [explored, ignore-rules]
features: [respect-ignore-differences]
application:
  spec:
    ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/metadata/labels/team]}]
    syncPolicy: {automated: {selfHeal: true}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: flags}, data: {search: disabled}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: label
    edit: {ref: ConfigMap/flags, merge: {metadata: {labels: {team: shop}}}}
  - name: change
    commit:
      patch: {ref: ConfigMap/flags, merge: {data: {search: enabled}}}
  - name: settled
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/flags, path: .data.search, equals: enabled}]
variants:
  - name: diff-only
    summary: The rule affects only the diff.
  - name: respected
    summary: The app has RespectIgnoreDifferences.
    application: {spec: {syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}}}
    known:
      - cause: defect
        argocd: ">=3.0.0 <3.3.13 || >=3.4.0 <3.4.5"
        read: true
        failsAt: settled
        matching:
          app: {sync: OutOfSync, newOperations: {atLeast: 3}}
          resources: [{ref: ConfigMap/flags, path: .data.search, equals: enabled}]
        symptom: The sync applies the label too. The rule then leaves an empty mapping on the live side of the diff, and the app self-heals without end.
        advice: Upgrade to 3.3.13, 3.4.5 or later, or give the object a label in Git, as the tracking label did before 3.0.
        link: https://github.com/argoproj/argo-cd/pull/27136
        findings: [ignore-respect-never-synced-on-empty-leftover]
