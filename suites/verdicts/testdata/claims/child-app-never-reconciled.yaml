apiVersion: argocd-conformance/v1
kind: Scenario
name: child-app-never-reconciled
summary: A deliberately false claim, that a child Application is never compared.
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: child-a, namespace: argocd}, spec: {
        project: default, source: {repoURL: "http://127.0.0.1:1/none.git", path: .}, destination: {name: in-cluster, namespace: default}}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: never-compared
    consistently:
      comparisons: 10
      resources: [{ref: Application.argoproj.io/child-a, namespace: argocd, path: .status, absent: true}]
variants:
  - name: first
  - name: other-settings
    settings: {config: {application.instanceLabelKey: example.com/app}}
