apiVersion: argocd-conformance/v1
kind: Scenario
name: hpa-global-ignore
summary: A Deployment without an autoscaler that is scaled by hand is scaled back, although argocd-cm ignores replicas for all.
labels: [founding, autoscaling]
features: [system-ignore-kind]
application:
  spec: {syncPolicy: {automated: {selfHeal: true, prune: true}}}
settings:
  config:
    resource.customizations.ignoreDifferences.apps_Deployment: |
      jsonPointers: [/spec/replicas]
steps:
  - name: install
    commit: {fixture: api}
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: scale-by-hand
    edit: {ref: Deployment/api, merge: {spec: {replicas: 3}}}
  - name: reverted
    eventually:
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 1}]
known:
  - cause: pitfall
    failsAt: reverted
    matching:
      app: {sync: Synced, newOperations: 0}
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 3}]
    symptom: A rule in argocd-cm hides a hand-made change of replicas in every app, autoscaled or not.
    advice: Put the rule in the Applications that have an autoscaler, or ignore only the field manager kube-controller-manager.
