apiVersion: argocd-conformance/v1
kind: Scenario
name: hpa-manual-sync
summary: A manual sync with prune leaves alone the replica count that an autoscaler chose.
labels: [founding, autoscaling]
features: [respect-ignore-differences]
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
  - name: manual-sync
    sync: {prune: true}
  - name: synced
    eventually: {app: {operation: Succeeded, newHistory: {atLeast: 1}}}
  - name: replicas-held
    consistently:
      since: scaled
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]
  - name: settled
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
