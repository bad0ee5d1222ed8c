# Only the key `retired` and server-side diff bear on the failure.
apiVersion: argocd-conformance/v1
kind: Scenario
name: haystack
application:
  metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}
  spec: {syncPolicy: {automated: {}, syncOptions: [Validate=false]}}
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: flags, labels: {hay: dry}}, data: {hay: dry, retired: enabled}}
        - {apiVersion: v1, kind: Secret, metadata: {name: hay}, stringData: {token: CANARY-in-the-loft}}
        - {apiVersion: v1, kind: Service, metadata: {name: hay}, spec: {ports: [{port: 80}]}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove-key
    commit: {patch: {ref: ConfigMap/flags, jq: del(.data.retired)}}
  - name: removed
    eventually:
      resources: [{ref: Service/hay}, {ref: ConfigMap/flags, path: .data.retired, absent: true}]
