apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-source
summary: A Helm chart is deployed, and follows both its values file and the Application's own values.
labels: [sources]
features: [helm-chart, helm-values-object]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {fixture: chart}
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: new-values
    commit:
      patch: {file: values.yaml, merge: {greeting: howdy}}
  - name: values-deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: howdy}]
  - name: override
    editApp: {merge: {spec: {source: {helm: {valuesObject: {greeting: ahoy}}}}}}
  - name: override-deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: ahoy}]
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
