apiVersion: argocd-conformance/v1
kind: Scenario
name: repository-certificates
summary: Argo CD reads a repository over HTTPS only if it trusts the server's certificate, or is told not to check it.
labels: [sources]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit: {repo: secure, fixture: settings}
  - name: install
    commit:
      manifests:
        - &secret
          apiVersion: v1
          kind: Secret
          metadata: {name: secure, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: &untrusted {url: "scenario://untrusted/secure"}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: use-it
    editApp: {merge: {spec: {source: {repoURL: "scenario://untrusted/secure"}}}}
  - name: outcome
    eventually: {resources: [{ref: ConfigMap/settings}]}
variants:
  - name: unknown
    summary: A certificate that argocd-tls-certs-cm lacks is refused, even if it has another for that host.
    control: true
    features: &both [repository-certificates, repository-insecure]
    steps:
      - &refused
        name: outcome
        eventually:
          app: {sync: Unknown, condition: ComparisonError, message: "x509: certificate signed by unknown authority"}
          resources: [{ref: ConfigMap/settings, absent: true}]
  - name: trusted
    summary: One that it has under the host's name is trusted, without any Secret for the repository.
    features: [repository-certificates]
    steps:
      - {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://https/secure"}}}}}
  - name: insecure
    summary: With insecure in the repository's Secret, any certificate will do, but not for another repository of that server.
    features: [repository-insecure]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *untrusted, insecure: "true"}}]}}
    insert:
      outcome:
        - {name: use-neighbour, editApp: {merge: {spec: {source: {repoURL: "scenario://untrusted/repo"}}}}}
        - {name: neighbour-refused, eventually: {app: &unknown {sync: Unknown, condition: ComparisonError, message: "x509: certificate signed by unknown authority"}}}
  - name: helm-unknown
    summary: A Helm repository's certificate is checked too.
    control: true
    features: *both
    steps:
      - &publish-chart
        name: publish
        commit:
          repo: helm
          files:
            secure/Chart.yaml: "apiVersion: v2\nname: secure\nversion: 1.0.0"
            secure/templates/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
      - &declare-charts {name: install, commit: {manifests: [{<<: *secret, stringData: &charts {type: helm, name: secure, url: "scenario://untrusted/helm"}}]}}
      - &use-chart {name: use-it, editApp: {merge: {spec: {source: &chart {repoURL: "scenario://untrusted/helm", path: null, chart: secure, targetRevision: 1.*}}}}}
      - *refused
  - name: helm-trusted
    features: [repository-certificates]
    steps:
      - *publish-chart
      - *declare-charts
      - {name: use-it, editApp: {merge: {spec: {source: {<<: *chart, repoURL: "scenario://https/helm"}}}}}
  - name: helm-insecure
    features: [repository-insecure]
    steps:
      - *publish-chart
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *charts, insecure: "true"}}]}}
      - *use-chart
  - name: oci-insecure
    summary: The certificate of an image's registry is checked too, until its Secret says insecure.
    features: [repository-insecure, oci-source]
    application: {spec: {info: [{name: address, value: "scenario://untrusted/secure"}]}}
    steps:
      - {name: publish, commit: {repo: secure, fixture: settings, tag: 1.0.0}}
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *untrusted, type: oci}}]}}
      - name: use-it
        editApp: {jq: '.spec.source += {repoURL: (.spec.info[0].value | sub("^https"; "oci")), targetRevision: "1.0.0"}'}
    insert:
      use-it:
        - {name: refused, eventually: {app: *unknown}}
        # Text in an expression about a Secret is hidden from reports, so the type stands in for the scheme.
        - name: stop-checking
          edit: {ref: Secret/secure, namespace: argocd, jq: '.stringData = {url: ((.data.type | @base64d) + (.data.url | @base64d | .[5:])), insecure: "true"}'}
        - {name: try-again, refresh: {}}
