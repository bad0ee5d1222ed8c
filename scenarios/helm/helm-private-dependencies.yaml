apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-private-dependencies
summary: A chart's dependency is fetched with the credentials that Argo CD has for the dependency's repository.
labels: [helm]
features: [helm-dependencies, private-repositories]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: declare-repository
    apply:
      manifests:
        - &secret
          apiVersion: v1
          kind: Secret
          metadata: {name: private-parts, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: &parts {type: helm, name: p4rts, url: "scenario://https/helm", username: us3r, password: parts-k3y}
  - name: publish
    commit: {repo: helm, password: parts-k3y, into: greeter, fixture: chart}
  - name: install
    commit:
      files: {Chart.yaml: '{apiVersion: v2, name: parent, version: 0.1.0, dependencies: [{name: greeter, version: 0.1.0, repository: "scenario://https/helm"}]}'}
  - name: fetched
    eventually: {app: &synced {sync: Synced, operation: Succeeded}, resources: {ref: ConfigMap/settings}}
variants:
  - name: declared
    summary: The repository's Secret is found by its address, or by its name after the word alias.
    insert:
      fetched:
        - name: use-alias
          commit:
            files: {Chart.yaml: '{apiVersion: v2, name: parent, version: 0.1.0, dependencies: [{name: greeter, version: 0.1.0, repository: "alias:p4rts"}]}', values.yaml: "greeter: {greeting: howdy}"}
        - {name: fetched-by-alias, eventually: {app: *synced, resources: {ref: ConfigMap/settings, path: .data.greeting, equals: howdy}}}
  - name: template
    summary: A credential template serves a dependency too.
    features: [helm-dependencies, repository-credential-templates]
    steps:
      - name: declare-repository
        apply: {manifests: [{<<: *secret, metadata: {name: private-parts-template, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repo-creds}}}]}
  - name: insecure
    summary: With insecure in the Secret, the certificate of the dependency's repository is not checked.
    features: [helm-dependencies, repository-insecure]
    steps:
      - name: declare-repository
        apply: {manifests: [{<<: *secret, stringData: {<<: *parts, url: "scenario://untrusted/helm", insecure: "true"}}]}
      - name: install
        commit:
          files: {Chart.yaml: '{apiVersion: v2, name: parent, version: 0.1.0, dependencies: [{name: greeter, version: 0.1.0, repository: "scenario://untrusted/helm"}]}'}
