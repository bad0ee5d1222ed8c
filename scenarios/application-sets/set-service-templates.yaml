apiVersion: argocd-conformance/v1
kind: Scenario
name: set-service-templates
summary: The generators that ask a web service may have templates of their own too.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: services
    commit:
      repo: web
      files:
        api/v1/getparams.execute.json: '{"output": {"parameters": [{"id": "red"}]}}'
        api/v3/orgs/acme/repos.json: '[{"name": "shop", "owner": {"login": "acme"}, "default_branch": "main"}]'
        api/v3/repos/acme/shop/branches/main.json: '{"name": "main", "commit": {"sha": "1111111111"}}'
        api/v3/repos/acme/shop/pulls.json: '[{"number": 1, "title": "Cart", "user": {"login": "ada"}, "head": {"ref": "cart", "sha": "2222222222"}, "base": {"ref": "main"}}]'
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: services, namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}}, stringData: {token: services-k3y}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: services, namespace: argocd}, data: {baseUrl: "scenario://web", token: "$services:token"}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: services, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            generators:
              - plugin:
                  configMapRef: {name: services}
                  template: {metadata: {name: 'services-{{id}}'}, spec: &required {project: default, destination: {}}}
              - scmProvider:
                  github: {api: "scenario://web", organization: acme}
                  template: {metadata: {name: 'services-{{repository}}'}, spec: *required}
              - pullRequest:
                  github: {api: "scenario://web", owner: acme, repo: shop}
                  template: {metadata: {name: 'services-{{branch}}'}, spec: *required}
            template:
              metadata: {name: services}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources: [{ref: Application/services-red}, {ref: Application/services-shop}, {ref: Application/services-cart}]
variants:
  - name: own-template
    features: [set-generator-template, set-plugin]
  - name: strict-values
    summary: The set's option for missing keys holds in their values, and in those for the local cluster.
    features: [set-template-options, set-plugin, set-scm-values, set-pull-request-values, set-cluster-values]
    insert:
      generated:
        - name: strict
          apply:
            manifests:
              - &set
                apiVersion: argoproj.io/v1alpha1
                kind: ApplicationSet
                metadata: {name: services-plugin, labels: &strict {values: strict}}
                spec: &spec
                  goTemplate: true
                  goTemplateOptions: [missingkey=error]
                  template: {metadata: {name: services-never}, spec: {source: {path: app}}}
                  generators: [{plugin: {configMapRef: {name: services}, values: &unset {note: '{{.unset}}'}}}]
              - <<: *set
                metadata: {name: services-repos, labels: *strict}
                spec: {<<: *spec, generators: [{scmProvider: {github: {api: "scenario://web", organization: acme}, values: *unset}}]}
              - <<: *set
                metadata: {name: services-pulls, labels: *strict}
                spec: {<<: *spec, generators: [{pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop}, values: *unset}}]}
              - <<: *set
                metadata: {name: services-local, labels: *strict}
                spec: {<<: *spec, generators: [{clusters: {values: {note: '{{if eq .name "in-cluster"}}{{.unset}}{{end}}'}}}]}
        - name: refused
          eventually:
            resources:
              - {ref: ApplicationSet, selector: values=strict, count: 4}
              - {ref: ApplicationSet, selector: values=strict, path: '[.status.conditions[].message] | join(" ")', matches: no entry for key "unset"}
