apiVersion: argocd-conformance/v1
kind: Scenario
name: set-git-path-prefix
summary: With a prefix each, two Git generators of a matrix keep their paths apart, in both syntaxes.
labels: [application-sets]
features: [set-git-path-prefix]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        apps/shop/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        sites/north.yaml: 'size: small'
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: prefix-go}
          spec:
            goTemplate: true
            generators: &generators
              - matrix:
                  generators:
                    - git: {revision: HEAD, directories: [{path: apps/*}], pathParamPrefix: app}
                    - git: {revision: HEAD, files: [{path: sites/*.yaml}], pathParamPrefix: site}
            template:
              metadata: {name: prefix-go, annotations: {got: '{{.app.path.basename}} {{.site.path.filename}} {{.size}} {{hasKey . "path"}}'}}
              spec: {source: {path: apps/shop}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: prefix-plain}
          spec:
            generators: *generators
            template:
              metadata: {name: prefix-plain, annotations: {got: '{{app.path}} {{app.path[1]}} {{site.path.filename}} {{size}} {{path}}'}}
              spec: {source: {path: apps/shop}}
  - name: generated
    eventually:
      resources:
        - {ref: Application/prefix-go, path: .metadata.annotations.got, equals: shop north.yaml small false}
        - {ref: Application/prefix-plain, path: .metadata.annotations.got, equals: 'apps/shop shop north.yaml small {{path}}'}
