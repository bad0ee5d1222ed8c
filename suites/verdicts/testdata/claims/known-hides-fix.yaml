apiVersion: argocd-conformance/v1
kind: Scenario
name: known-hides-fix
summary: A slow Job completes.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {metadata: {annotations: {argocd-conformance/run-for: 15s}}, spec: {restartPolicy: Never, containers: [{name: c, image: 'busybox:1'}]}}}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    eventually: {within: 60s, app: {health: Healthy}}
variants:
  - name: plain
  - name: with-known
    known: [{cause: defect, failsAt: s2, matching: {app: {health: Progressing}}}]
