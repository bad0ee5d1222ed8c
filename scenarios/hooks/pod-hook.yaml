apiVersion: argocd-conformance/v1
kind: Scenario
name: pod-hook
summary: A Pod serves as a hook, and its end decides the sync.
labels: [hooks]
features: [hook-presync]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: v1
          kind: Pod
          metadata: {name: check, annotations: {argocd.argoproj.io/hook: PreSync}}
          spec:
            restartPolicy: Never
            terminationGracePeriodSeconds: 0
            automountServiceAccountToken: false
            containers: [{name: check, image: "docker.io/library/busybox:1.36.1", command: ["true"]}]
  - name: manual-sync
    sync: {}
  - name: ended
    eventually:
      app: {operation: Succeeded}
      order: [{ref: Pod/check, path: .status.phase, equals: Succeeded}, {ref: ConfigMap/settings}]
variants:
  - name: succeeds
    summary: The manifests are applied once it has succeeded.
  - name: fails
    summary: They are not if it fails.
    patches:
      install: [{ref: Pod/check, merge: {metadata: {annotations: {argocd-conformance/exit-code: "1"}}}, jq: '.spec.containers[0].command = ["false"]'}]
    steps:
      - name: ended
        eventually:
          app: {operation: Failed}
          resources: [{ref: Pod/check, path: .status.phase, equals: Failed}, {ref: ConfigMap/settings, absent: true}]
