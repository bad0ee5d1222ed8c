apiVersion: argocd-conformance/v1
kind: Scenario
name: tracked-by-label
summary: Argo CD marks what it owns with a label.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: labelled
    consistently:
      resources: [{ref: ConfigMap/settings, path: '.metadata.labels | has("app.kubernetes.io/instance")', equals: true}]
known:
  - cause: change
    argocd: ">=3.0.0"
    failsAt: labelled
    matching:
      resources:
        - {ref: ConfigMap/settings, path: '.metadata.labels | has("app.kubernetes.io/instance")', equals: false}
        - {ref: ConfigMap/settings, path: '.metadata.annotations | has("argocd.argoproj.io/tracking-id")', equals: true}
    symptom: Objects are marked with an annotation instead.
    advice: Select on a label of your own.
    link: https://github.com/argoproj/argo-cd/issues/17361
