apiVersion: argocd-conformance/v1
kind: Scenario
name: drift-still-healed
summary: A rule that ignores the autoscaler hides nothing else, so a live edit is still reverted.
labels: [founding, autoscaling]
features: [ignore-field-managers]
application:
  spec:
    ignoreDifferences:
      - {group: apps, kind: Deployment, managedFieldsManagers: [kube-controller-manager]}
    syncPolicy:
      automated: {selfHeal: true, prune: true}
      syncOptions: [RespectIgnoreDifferences=true]
steps:
  - name: install
    commit: {fixture: autoscaled-api}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: peak
    load: {target: Deployment/api, cpu: "2"}
  - name: scaled
    eventually:
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]
  - name: drift
    edit: {ref: Deployment/api, jq: '.spec.template.spec.containers[0].env[0].value = "debug"'}
  - name: reverted
    eventually:
      resources: [{ref: Deployment/api, path: ".spec.template.spec.containers[0].env[0].value", equals: info}]
  - name: replicas-held
    consistently:
      since: scaled
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]
  - name: settled
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
