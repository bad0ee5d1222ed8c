apiVersion: argocd-conformance/v1
kind: Scenario
name: loki-ssa
summary: A StatefulSet with a claim template turns Synced and Healthy, and syncs stop.
links: [https://github.com/argoproj/argo-cd/issues/11143]
labels: [founding, server-side-apply]
features: [server-side-apply-app]
application:
  spec:
    syncPolicy:
      automated: {selfHeal: true, prune: true}
      syncOptions: [ServerSideApply=true]
steps:
  - name: install
    commit: {fixture: loki}
  - name: settled
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
variants:
  - name: phantom
    summary: It is synced with server-side apply.
    known:
      - &phantom
        cause: defect
        argocd: "<3.6.0"
        read: true
        failsAt: settled
        matching: {app: {sync: OutOfSync, health: Healthy, newOperations: {atLeast: 3}, newHistory: 1}}
        symptom: The app stays OutOfSync on the claim template's apiVersion and kind, and self-heals without end.
        advice: Turn on server-side diff, with the annotation argocd.argoproj.io/compare-options set to ServerSideDiff=true. From 3.6 that is the default.
        findings: [ssa-never-synced-on-added-field]
  - name: server-side-diff
    summary: The app turns server-side diff on.
    application:
      metadata:
        annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}
  - name: global-server-side-diff
    summary: Server-side diff is on for the whole controller.
    settings: &global
      params: {controller.diff.server.side: "true"}
  - name: opt-out
    summary: Server-side diff is on for the controller, and the app turns it off.
    settings: *global
    application:
      metadata:
        annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=false}
    known:
      - <<: *phantom
        cause: pitfall
        advice: Take ServerSideDiff=false off the app. It outranks the controller's setting.
  - name: client-side-apply
    summary: It is synced without server-side apply.
    features: [client-side-apply]
    application: {spec: {syncPolicy: {syncOptions: null}}}
  - name: ignore-status
    summary: The claim's status and creationTimestamp are ignored, which is the usual advice.
    application:
      spec:
        ignoreDifferences:
          - group: apps
            kind: StatefulSet
            jqPathExpressions:
              - .spec.volumeClaimTemplates[]?.status
              - .spec.volumeClaimTemplates[]?.metadata.creationTimestamp
        syncPolicy: &respected
          syncOptions: [ServerSideApply=true, RespectIgnoreDifferences=true]
    known:
      - <<: *phantom
        cause: pitfall
        advice: These are not the fields that differ; apiVersion and kind are. Turn on server-side diff instead.
  - name: type-fields-in-git
    summary: The claim has apiVersion and kind in Git.
    patches:
      install:
        - ref: StatefulSet/loki
          jq: '.spec.volumeClaimTemplates[0] += {apiVersion: "v1", kind: "PersistentVolumeClaim"}'
    known:
      - &timestamp
        <<: *phantom
        argocd: "<3.2.0"
        read: false
        kubernetes: ">=1.34.0"
        symptom: Older releases predict a null creationTimestamp in the claim template, which Kubernetes 1.34 no longer writes.
        advice: Turn on server-side diff, or upgrade Argo CD before Kubernetes.
  - name: ignore-type-fields
    summary: The claim's apiVersion and kind are ignored.
    application:
      spec:
        ignoreDifferences:
          - group: apps
            kind: StatefulSet
            jqPathExpressions:
              - .spec.volumeClaimTemplates[]?.apiVersion
              - .spec.volumeClaimTemplates[]?.kind
        syncPolicy: *respected
    known: [*timestamp]
  - name: defaults-in-git
    summary: The defaults for volumeMode and status are copied into the claim in Git.
    patches:
      install:
        - ref: StatefulSet/loki
          jq: '.spec.volumeClaimTemplates[0] |= (.spec.volumeMode = "Filesystem" | .status = {phase: "Pending"})'
    known:
      - <<: *phantom
        cause: pitfall
        advice: These are not the fields that differ; apiVersion and kind are. Turn on server-side diff instead.
