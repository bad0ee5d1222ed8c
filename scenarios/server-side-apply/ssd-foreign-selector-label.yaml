apiVersion: argocd-conformance/v1
kind: Scenario
name: ssd-foreign-selector-label
summary: A label that somebody else adds to a selector does not keep the app OutOfSync after a commit.
labels: [explored, server-side-apply]
features: [server-side-diff-app]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: web}, spec: {podSelector: {matchLabels: {app: web}}}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: foreign-label
    edit: {ref: NetworkPolicy/web, merge: {spec: {podSelector: {matchLabels: {team: shop}}}}}
  - name: change
    commit:
      patch: {ref: NetworkPolicy/web, merge: {spec: {podSelector: {matchLabels: {app: api}}}}}
  - name: settled
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [&applied {ref: NetworkPolicy/web, path: .spec.podSelector.matchLabels, equals: {app: api, team: shop}}]
variants:
  - name: client-side
    summary: It is applied and compared client-side, as by default.
    control: true
  - name: server-side-diff
    summary: It is compared server-side, but still applied client-side.
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}}
    known:
      - cause: defect
        failsAt: settled
        matching: {app: {sync: OutOfSync, newOperations: {atLeast: 2}}, resources: [*applied]}
        symptom: The diff's dry run replaces the whole selector while the sync merges it, so the app self-heals without end.
        advice: Use server-side diff only together with ServerSideApply=true, or ignore the label.
        findings: [ssd-manager-never-synced-on-added-field]
