apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-registry
summary: A chart can come from an OCI registry.
labels: [helm]
features: [helm-oci-repository]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit: &publish
      repo: helm
      files:
        tiny/Chart.yaml: "apiVersion: v2\nname: tiny\nversion: 1.2.0"
        tiny/templates/seen.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: seen}\ndata: {chart: {{ .Chart.Name }}-{{ .Chart.Version }}}"
  - name: patch
    commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 1.2.10}}}
  - name: minor
    commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 1.3.0}}}
  # Argo CD knows a registry by its missing scheme, but not one with an IP address and a port. So a Secret must say it.
  - name: install
    commit:
      manifests:
        - &secret
          apiVersion: v1
          kind: Secret
          metadata: {name: registry, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: &registry {type: helm, name: registry, url: "scenario://registry/helm", enableOCI: "true"}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: use-it
    editApp: {merge: {spec: {source: &source {repoURL: "scenario://registry/helm", path: null, chart: tiny, targetRevision: 1.2.0}}}}
  - name: outcome
    eventually: {app: {sync: [Synced, OutOfSync]}, resources: &chart {ref: ConfigMap/seen, path: .data.chart, equals: tiny-1.2.0}}
variants:
  - name: declared
    summary: The version that the source names is pulled, and a range gives the highest tag within it.
    known: &by-address
      - cause: defect
        argocd: "<2.12.8 || >=2.13.0 <2.13.2"
        read: true
        failsAt: outcome
        matching: {app: {condition: ComparisonError, message: invalid chart URL format}}
        symptom: A Secret is not found for a registry that is named by an IP address and a port, as the harness's is.
        advice: Name the registry by its host name.
        link: https://github.com/argoproj/argo-cd/pull/20975
    insert: &range
      outcome:
        - {name: range, editApp: {merge: {spec: {source: {targetRevision: 1.2.*}}}}}
        - {name: highest, eventually: {resources: {<<: *chart, equals: tiny-1.2.10}}}
  - name: private
    summary: The repository's Secret gives a user and a password, for the list of tags too.
    known: *by-address
    steps:
      - {name: publish, commit: {<<: *publish, password: r3gistry-k3y}}
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *registry, username: pull3r, password: r3gistry-k3y}}]}}
    insert: *range
  - name: insecure
    summary: With insecure in the Secret, the registry's certificate is not checked, for the list of tags either.
    features: [helm-oci-repository, repository-insecure]
    application: {spec: {info: [{name: address, value: "scenario://untrusted/helm"}]}}
    known: *by-address
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *registry, url: "scenario://untrusted/helm", insecure: "true"}}]}}
      - name: use-it
        editApp: {jq: '.spec.source = {repoURL: (.spec.info[0].value | ltrimstr("https://")), chart: "tiny", targetRevision: "1.2.0"}'}
    insert:
      <<: *range
      installed:
        # Text in an expression about a Secret is hidden from reports, so the scheme is cut off by its length.
        - {name: drop-scheme, edit: {ref: Secret/registry, namespace: argocd, jq: '.stringData.url = (.data.url | @base64d | .[8:])'}}
  - name: undeclared
    summary: An address with a host name and no scheme is a registry, without any Secret.
    application: {spec: {info: [{name: address, value: "scenario://registry/helm"}]}}
    omit: [patch, minor]
    # The registry's certificate is not for this name, so the error of a failed pull shows how the chart was asked for.
    steps:
      - {name: install, commit: {fixture: settings}}
      - name: use-it
        editApp: {jq: '.spec.source = {repoURL: (.spec.info[0].value | sub("^[^:]+(?<port>:[0-9]+)"; "localhost\(.port)")), chart: "tiny", targetRevision: "9.9.9"}'}
      - {name: outcome, eventually: {app: {condition: ComparisonError, message: "helm pull oci://localhost:.*/tiny --version 9.9.9"}}}
  - name: index
    summary: An address with a scheme is an ordinary Helm repository, although a registry has the same charts.
    control: true
    steps:
      - {name: use-it, editApp: {merge: {spec: {source: {<<: *source, repoURL: "scenario://https/helm"}}}}}
