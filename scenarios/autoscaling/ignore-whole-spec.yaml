apiVersion: argocd-conformance/v1
kind: Scenario
name: ignore-whole-spec
summary: A change in Git deploys, although all of /spec is ignored to keep the peace with an autoscaler.
labels: [founding, autoscaling]
features: [ignore-json-pointers]
application:
  spec:
    ignoreDifferences:
      - {group: apps, kind: Deployment, jsonPointers: [/spec]}
    syncPolicy: {automated: {selfHeal: true, prune: true}}
steps:
  - name: install
    commit: {fixture: autoscaled-api}
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: change
    commit:
      patch: {ref: Deployment/api, jq: '.spec.template.spec.containers[0].env[0].value = "debug"'}
  - name: deployed
    eventually:
      resources: [{ref: Deployment/api, path: ".spec.template.spec.containers[0].env[0].value", equals: debug}]
known:
  - cause: pitfall
    failsAt: deployed
    matching:
      app: {sync: Synced, newOperations: 0}
      resources: [{ref: Deployment/api, path: ".spec.template.spec.containers[0].env[0].value", equals: info}]
    symptom: The app says Synced at the new commit, and the change never deploys.
    advice: Ignore only /spec/replicas, and set RespectIgnoreDifferences=true.
