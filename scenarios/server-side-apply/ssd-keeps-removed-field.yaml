apiVersion: argocd-conformance/v1
kind: Scenario
name: ssd-keeps-removed-field
summary: A field that is removed from Git is removed from the cluster, however the app is compared.
links: [https://github.com/argoproj/argo-cd/issues/25205, https://github.com/argoproj/argo-cd/issues/23845]
labels: [public-bug, server-side-apply]
features: [server-side-diff-app]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: flags}, data: {current: enabled, retired: enabled}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove-key
    commit:
      patch: {ref: ConfigMap/flags, merge: {data: {retired: null}}}
  - name: removed
    eventually:
      resources: [{ref: ConfigMap/flags, path: .data, equals: {current: enabled}}]
variants:
  - name: client-side
    summary: The app is applied and compared client-side, as by default.
    control: true
  - name: server-side-diff
    summary: It is compared server-side, but still applied client-side.
    application:
      metadata: &diff
        annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}
    known:
      - cause: defect
        failsAt: removed
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: ConfigMap/flags, path: .data.retired, equals: enabled}]
        symptom: The diff's server-side dry run keeps a field that a client-side apply wrote, so the app says Synced and the field stays.
        advice: Use server-side diff only together with ServerSideApply=true, on 2.14.13, 3.0.3 or later.
        findings: [ssd-removed-field-stays]
  - name: server-side-both
    summary: It is applied and compared server-side.
    application:
      metadata: *diff
      spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}
    known:
      - cause: defect
        argocd: "<2.14.13 || >=3.0.0 <3.0.3"
        read: true
        failsAt: removed
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: ConfigMap/flags, path: .data.retired, equals: enabled}]
        symptom: Server-side diff takes a field's removal for the work of a webhook and undoes it, so the app says Synced and the field stays.
        advice: Upgrade to 2.14.13, 3.0.3 or later.
        link: https://github.com/argoproj/gitops-engine/pull/722
        findings: [ssa-ssd-removed-field-stays]
