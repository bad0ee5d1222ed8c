apiVersion: argocd-conformance/v1
kind: Scenario
name: secret-quoted-by-argocd
summary: Argo CD cannot patch a Secret.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: CANARYrun06}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    commit: {manifests: [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: CANARYrun07, port: 5432}}]}
  - name: s3
    eventually: {app: {sync: Synced, operation: Succeeded}}
