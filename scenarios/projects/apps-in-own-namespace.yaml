apiVersion: argocd-conformance/v1
kind: Scenario
name: apps-in-own-namespace
summary: By default Argo CD reconciles no Application outside its own namespace, whatever a project permits.
labels: [projects]
features: [apps-in-any-namespace]
steps:
  - name: install
    commit: {fixture: settings}
  - name: outsider
    apply:
      manifests:
        - {apiVersion: v1, kind: Namespace, metadata: {name: outsider}}
        - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: outsiders}, spec: {sourceRepos: ["*"], destinations: [{}], sourceNamespaces: ["*"]}}
        - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: outsider, namespace: outsider}, spec: {project: outsiders, source: {path: .}}}
  - name: left-alone
    consistently: {resources: [{ref: Application/outsider, namespace: outsider, path: .status, absent: true}]}
variants:
  - name: no-setting
    control: true
