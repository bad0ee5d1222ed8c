apiVersion: argocd-conformance/v1
kind: Scenario
name: missing-yet-healthy
summary: An app whose Deployment has been deleted is Missing.
links: [https://github.com/argoproj/argo-cd/issues/23995]
labels: [public-bug, health]
features: [health-missing]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: api
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: delete-deployment
    delete: {ref: Deployment/api}
  - name: reported-missing
    eventually: {app: {sync: OutOfSync, health: Missing}}
known:
  - cause: change
    argocd: ">=3.4.0"
    failsAt: reported-missing
    matching:
      app: {sync: OutOfSync, health: Healthy}
      resources: [{ref: Deployment/api, absent: true}]
    symptom: An app is Missing only if all of its objects are, so one without its Deployment is Healthy.
    advice: Alert on OutOfSync, not on Missing, to learn of a deleted object.
