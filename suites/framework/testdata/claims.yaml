apiVersion: argocd-conformance/v1
kind: Scenario
name: claims
summary: The provider's settings reach a scenario, so its objects get the tracking label.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: deploy
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]}
  - name: synced
    eventually: {app: {sync: Synced}}
  - name: judged
    consistently: {resources: [{ref: ConfigMap/settings, path: '.metadata.labels | length', equals: 1}]}
  - name: afterwards
    eventually: {app: {health: Healthy}}
variants:
  - name: "true"
    summary: It holds.
  - name: "false"
    summary: It does not hold.
    steps:
      - name: judged
        consistently: {app: {sync: OutOfSync}}
  - name: cured
    summary: It holds, although it is said to fail.
    known:
      - cause: defect
        failsAt: judged
        symptom: The label is missing.
        matching: {resources: [{ref: ConfigMap/settings, path: '.metadata.labels | length', equals: 0}]}
