apiVersion: argocd-conformance/v1
kind: Scenario
name: repeated-resource-warning
summary: An app warns of an object that its source holds twice, and deploys the last copy.
labels: [tracking]
features: [repeated-resource-warning]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      files:
        a.yaml: &first "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {from: a}"
        b.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {from: b}"
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded, condition: RepeatedResourceWarning, message: settings appeared 2 times}
      resources: [{ref: ConfigMap/settings, path: .data.from, equals: b}]
variants:
  - name: repeated
    summary: Two files hold the same ConfigMap.
  - name: other-kind
    summary: The same name in another kind or another namespace is no repetition.
    control: true
    steps:
      - name: install
        commit:
          files: {a.yaml: *first, b.yaml: "apiVersion: v1\nkind: Secret\nmetadata: {name: settings}"}
          manifests:
            - {apiVersion: v1, kind: Namespace, metadata: {name: not-repeated}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: not-repeated}}
      - name: installed
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Secret/settings}, {ref: ConfigMap/settings}, {ref: Application, path: '[.status.conditions[]?] | length', equals: 0}]
