apiVersion: argocd-conformance/v1
kind: Scenario
name: apply-unlike-kubectl
summary: An apply keeps a container that someone else added.
steps:
  - name: install
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]}
  - name: create
    apply:
      manifests:
        - &web
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web}
          spec:
            selector: {matchLabels: {app: web}}
            template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "busybox:1.37"}]}}
  - name: add-sidecar
    edit: {ref: Deployment/web, jq: '.spec.template.spec.containers += [{name: "sidecar", image: "busybox:1.37"}]'}
  - name: apply-again
    apply: {manifests: [*web]}
  - name: kept
    eventually: {resources: [{ref: Deployment/web, path: ".spec.template.spec.containers | length", equals: 2}]}
