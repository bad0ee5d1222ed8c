apiVersion: argocd-conformance/v1
kind: Scenario
name: set-matrix-values
summary: The values of a matrix's second generator may use a parameter of the first.
links: [https://github.com/argoproj/argo-cd/issues/27827]
labels: [public-bug, application-sets]
features: [set-matrix-parameters]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {apps/shop/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: matrix-values}
          spec:
            goTemplate: true
            generators:
              - matrix:
                  generators:
                    - list: {elements: [{team: red}]}
                    - git: {revision: HEAD, directories: [{path: apps/*}], values: {owner: '{{.team}}'}}
            template:
              metadata: {name: matrix-values, annotations: {got: '{{.values.owner}}'}}
              spec: {source: {path: apps/shop}}
  - name: generated
    eventually:
      resources: [{ref: Application/matrix-values, path: .metadata.annotations.got, equals: red}]
variants:
  - name: in-values
    summary: The parameter reaches the template through a value.
    known:
      - cause: defect
        argocd: ">=3.4.0 <3.4.4"
        read: true
        failsAt: generated
        matching:
          resources: [{ref: Application/matrix-values, path: .metadata.annotations.got, equals: <no value>}]
        symptom: The values of the second generator see only its own parameters, so the first one's come out as "<no value>".
        advice: Upgrade to 3.4.4, or use the parameter in the template itself.
        link: https://github.com/argoproj/argo-cd/pull/27830
  - name: in-template
    summary: The template uses the parameter itself.
    patches:
      install: [{ref: ApplicationSet/matrix-values, merge: {spec: {template: {metadata: {annotations: {got: '{{.team}}'}}}}}}]
  - name: own-parameter
    summary: A value may also use a parameter of its own generator.
    features: [set-matrix, set-git-values]
    patches:
      install: [{ref: ApplicationSet/matrix-values, jq: '.spec.generators[0].matrix.generators[1].git.values.owner = "{{.path.basename}}"'}]
    steps:
      - {name: generated, eventually: {resources: [{ref: Application/matrix-values, path: .metadata.annotations.got, equals: shop}]}}
    known:
      - cause: defect
        argocd: "<3.4.0"
        failsAt: generated
        matching:
          resources: [{ref: Application/matrix-values, path: .metadata.annotations.got, equals: <no value>}]
        symptom: The values of the second generator are filled in before it runs, so its own parameters come out as "<no value>".
        advice: Upgrade to 3.4.4, or use the parameter in the template itself.
        link: https://github.com/argoproj/argo-cd/pull/26696
