apiVersion: argocd-conformance/v1
kind: Scenario
name: ssd-ignored-required-field
summary: Server-side diff can compare a Deployment whose image is ignored.
links: [https://github.com/argoproj/argo-cd/issues/24275]
labels: [public-bug, server-side-apply]
features: [server-side-diff-app]
application:
  metadata:
    annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}
  spec:
    ignoreDifferences:
      - {group: apps, kind: Deployment, jqPathExpressions: [".spec.template.spec.containers[].image"]}
    syncPolicy: {automated: {}, syncOptions: [ServerSideApply=true]}
steps:
  - name: install
    commit: {fixture: api}
  - name: created
    eventually:
      resources: [{ref: Deployment/api}]
  - name: compared
    eventually: {app: {sync: [Synced, Unknown], operation: Succeeded}}
  # After an error, a comparison from the diff cache can say Synced, so one look proves nothing.
  - name: comparable
    consistently: {app: {sync: Synced}}
  - name: healthy
    eventually: {app: {health: Healthy}}
known:
  - cause: defect
    argocd: "<3.2.0"
    failsAt: comparable
    matching: {app: {sync: Unknown, condition: ComparisonError, message: "image: Required value"}}
    symptom: The ignored field is left out of the dry run, which the API server then refuses, so the app is Unknown.
    advice: Upgrade to 3.2.0 or later, or leave server-side diff off for apps that ignore a required field.
