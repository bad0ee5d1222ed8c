apiVersion: argocd-conformance/v1
kind: Scenario
name: secret-in-settings
summary: A check fails on a Secret that a chart makes from a parameter.
application:
  spec:
    info: [{name: mirror, value: "https://me:CANARYurl@git.example.com/shop.git"}]
    source: {helm: {parameters: [{name: db.password, value: CANARYparameter}]}}
    syncPolicy: {automated: {}}
steps:
  - name: chart
    commit:
      files:
        Chart.yaml: "{apiVersion: v2, name: db, version: 1.0.0}"
        values.yaml: "db: {token: CANARYvalues}"
        templates/secret.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: db}
          stringData:
            password: {{ .Values.db.password }}
            token: {{ .Values.db.token }}
  - name: synced
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: edit
    edit: {ref: Secret/db, merge: {stringData: {pin: CANARYedit}}}
  - name: compare
    consistently: {resources: [{ref: Secret/db, path: .data.pin, equals: CANARYequals}]}
