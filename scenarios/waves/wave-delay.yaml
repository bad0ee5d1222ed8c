apiVersion: argocd-conformance/v1
kind: Scenario
name: wave-delay
summary: A sync pauses after each wave but the last.
labels: [waves]
features: [wave-delay]
# A busy machine makes a sync longer, so only its least length is checked.
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: second, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: third, annotations: {argocd.argoproj.io/sync-wave: "2"}}}
  - name: manual-sync
    sync: {}
  - name: paused
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: Application, path: &took '.status.operationState | (.finishedAt | fromdate) - (.startedAt | fromdate)', atLeast: 20}]
variants:
  - name: configured
    summary: With a delay of ten seconds, three waves take twenty.
    timers: {waveDelay: 10s}
  - name: between-phases
    summary: The same pause follows a PreSync hook, and comes before a PostSync hook.
    timers: {waveDelay: 10s}
    patches:
      install:
        - {ref: ConfigMap/second, merge: {metadata: {annotations: {argocd.argoproj.io/sync-wave: null, argocd.argoproj.io/hook: PreSync}}}}
        - {ref: ConfigMap/third, merge: {metadata: {annotations: {argocd.argoproj.io/sync-wave: null, argocd.argoproj.io/hook: PostSync}}}}
  - name: two-seconds-by-default
    summary: With the release's own delay, they take four.
    control: true
    timers: {waveDelay: stock}
    steps:
      - name: paused
        eventually:
          app: {operation: Succeeded}
          resources: [{ref: Application, path: *took, atLeast: 4}]
