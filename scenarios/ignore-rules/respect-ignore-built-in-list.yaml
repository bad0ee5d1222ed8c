apiVersion: argocd-conformance/v1
kind: Scenario
name: respect-ignore-built-in-list
summary: With one field of a built-in kind's list item ignored, a commit that changes another is applied.
labels: [explored, ignore-rules]
features: [respect-ignore-differences]
application:
  spec:
    ignoreDifferences:
      - {group: networking.k8s.io, kind: Ingress, jsonPointers: [/spec/tls/0/secretName]}
      - {kind: Service, jsonPointers: [/spec/ports/0/name]}
    syncPolicy: {automated: {}, syncOptions: [RespectIgnoreDifferences=true]}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata: {name: web}
          spec: {rules: [{host: web.example.com}], tls: [{secretName: web, hosts: [old.example.com]}]}
        - {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {clusterIP: None, ports: [{name: http, port: 80}]}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: other-field
    commit:
      patch:
        - &host {ref: Ingress/web, jq: '.spec.tls[0].hosts = ["new.example.com"]'}
        - &port {ref: Service/web, jq: ".spec.ports[0].port = 8080"}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded, newHistory: 1}
variants:
  - name: diff-only
    summary: Without RespectIgnoreDifferences, both changes are applied.
    application: {spec: {syncPolicy: {syncOptions: null}}}
  - name: no-key
    summary: The list has no key by which its items are merged.
    steps: [{name: other-field, commit: {patch: *host}}]
    known:
      - cause: defect
        failsAt: deployed
        matching:
          app: {sync: OutOfSync, operation: Succeeded, newHistory: {atLeast: 1}}
          resources: [{ref: Ingress/web, path: ".spec.tls[0].hosts", equals: [old.example.com]}]
        symptom: The whole live list is kept for the sake of one ignored field, so the sync succeeds and applies nothing.
        advice: Do not combine RespectIgnoreDifferences with a rule that reaches into a list whose items have no key.
        findings: [ignore-respect-sync-has-no-effect]
  - name: key-changed
    summary: The commit changes the key of the item.
    steps: [{name: other-field, commit: {patch: *port}}]
    known:
      - cause: defect
        failsAt: deployed
        matching: {app: {sync: OutOfSync, message: "name: Required value"}}
        symptom: The old item is put back beside the new one, which has lost its ignored field, so the API server refuses the object.
        advice: Take the rule away for the sync that changes the key.
        findings: [ignore-respect-sync-fails-refused]
