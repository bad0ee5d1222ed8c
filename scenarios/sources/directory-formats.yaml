apiVersion: argocd-conformance/v1
kind: Scenario
name: directory-formats
summary: Every object in a folder's YAML and JSON files is deployed, and other files are passed over.
labels: [sources]
features: [directory-source]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      files:
        documents.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: first-document}
          ---
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: second-document}
        list.yml: |
          apiVersion: v1
          kind: List
          items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: listed}}]
        object.json: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "json"}}'
        draft.txt: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: draft}
        owners.yaml: "team: payments"
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: Application, path: '[.status.resources[].name] | sort', equals: [first-document, json, listed, second-document]}
        - {ref: Application, path: .status.sourceType, equals: Directory}
