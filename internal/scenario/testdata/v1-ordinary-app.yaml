apiVersion: argocd-conformance/v1
kind: Scenario
name: ordinary-app
summary: An Application stands for any custom resource.
steps:
  - name: install
    commit:
      manifests: [{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: child}, spec: {project: default, destination: {}}}]
  - {name: installed, eventually: {resources: [{ref: Application/child}]}}
  - {name: edit, edit: {ref: Application/child, merge: {spec: {revisionHistoryLimit: 3}}}}
  - {name: kept, consistently: {resources: [{ref: Application/child}]}}
  - {name: delete, delete: {ref: Application/child}}
