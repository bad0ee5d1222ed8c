apiVersion: argocd-conformance/v1
kind: Scenario
name: set-git-path-prefix
summary: With a prefix on one or both, two Git generators of a matrix keep all their path parameters apart, in both syntaxes. With none, the plain syntax fails.
labels: [application-sets]
features: [set-git-path-prefix, set-matrix, set-matrix-parameters]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        apps/My_Shop/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        sites/Far_Out/North_1.yaml: 'size: small'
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
                    - git: {revision: HEAD, files: [{path: sites/*/*.yaml}], pathParamPrefix: site}
            template:
              metadata:
                name: prefix-go
                annotations:
                  got: '{{.size}} {{hasKey . "path"}}'
                  app: '{{with .app.path}}{{.path}} {{index .segments 0}} {{.basename}} {{.basenameNormalized}}{{end}}'
                  site: '{{with .site.path}}{{.path}} {{index .segments 0}} {{.basename}} {{.basenameNormalized}} {{.filename}} {{.filenameNormalized}}{{end}}'
              spec: {source: {path: apps/My_Shop}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: prefix-plain}
          spec:
            generators: *generators
            template:
              metadata:
                name: prefix-plain
                annotations:
                  got: '{{size}} {{path}}'
                  app: '{{app.path}} {{app.path[0]}} {{app.path.basename}} {{app.path.basenameNormalized}}'
                  site: '{{site.path}} {{site.path[0]}} {{site.path.basename}} {{site.path.basenameNormalized}} {{site.path.filename}} {{site.path.filenameNormalized}}'
              spec: {source: {path: apps/My_Shop}}
  - name: generated
    eventually:
      resources:
        - {ref: Application/prefix-go, path: .metadata.annotations.got, equals: small false}
        - {ref: Application/prefix-plain, path: .metadata.annotations.got, equals: 'small {{path}}'}
        - {ref: Application.argoproj.io, path: .metadata.annotations.app, equals: apps/My_Shop apps My_Shop my-shop}
        - {ref: Application.argoproj.io, path: .metadata.annotations.site, equals: sites/Far_Out sites Far_Out far-out North_1.yaml north-1.yaml}
  - {name: one-prefix, edit: {ref: ApplicationSet/prefix-plain, jq: 'del(.spec.generators[0].matrix.generators[0].git.pathParamPrefix)'}}
  - {name: enough, eventually: {resources: [{ref: Application/prefix-plain, path: .metadata.annotations.got, equals: small apps/My_Shop}]}}
  - {name: no-prefix, edit: {ref: ApplicationSet/prefix-plain, jq: 'del(.spec.generators[0].matrix.generators[1].git.pathParamPrefix)'}}
  - name: refused
    eventually:
      resources: [{ref: ApplicationSet/prefix-plain, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: duplicate key path}]
  - name: second-uses-first
    edit:
      ref: ApplicationSet/prefix-go
      jq: |
        .spec.generators[0].matrix.generators |= [.[1], (.[1] | .git.files = [{path: "{{.site.path.path}}/*"}] | .git.pathParamPrefix = "app")]
  - {name: chosen, eventually: {resources: [{ref: Application/prefix-go, path: .metadata.annotations.app, equals: sites/Far_Out sites Far_Out far-out}]}}
