apiVersion: argocd-conformance/v1
kind: Scenario
name: chart-error-called-outage
summary: A chart with an unclosed block deploys.
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      files:
        Chart.yaml: "{apiVersion: v2, name: shop, version: 1.0.0}"
        templates/a.yaml: "{{ if true }}"
  - name: deployed
    eventually: {app: {sync: Synced}}
