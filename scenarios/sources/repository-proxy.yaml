apiVersion: argocd-conformance/v1
kind: Scenario
name: repository-proxy
summary: Every request for a repository goes through its proxy, whether Argo CD, Git or Helm makes it, unless noProxy lists the host.
labels: [sources]
features: [repository-proxy]
application:
  spec:
    source: {helm: {valuesObject: {label: repository, type: git, url: "scenario://https/far", proxy: "scenario://repo"}}}
    syncPolicy: {automated: {}}
# The harness's server answers for any host, so it can be its own proxy. Plain HTTP to its port for HTTPS is a dead end.
# No proxy is ever used for 127.0.0.1, so the repository is named by 0.0.0.0, which is the same machine.
steps:
  - {name: publish, commit: {repo: far, fixture: settings}}
  - name: install
    commit:
      files:
        Chart.yaml: "{apiVersion: v2, name: repository-proxy, version: 1.0.0}"
        templates/secret.yaml: |
          {{- $url := .Values.url | replace "https://" "http://" | replace "127.0.0.1" "0.0.0.0" }}
          apiVersion: v1
          kind: Secret
          metadata:
            name: repository-proxy
            namespace: argocd
            labels: {argocd.argoproj.io/secret-type: {{ .Values.label }} }
          stringData:
            type: {{ .Values.type }}
            url: {{ $url }}
            proxy: {{ .Values.proxy }}
            noProxy: .example.invalid,192.0.2.0/24{{ if .Values.exempt }},{{ (urlParse $url).hostname }}{{ end }}
  - {name: installed, eventually: {resources: {ref: Secret/repository-proxy, namespace: argocd}}}
  - name: use-it
    editApp:
      jq: |
        def far: sub("^https"; "http") | sub("127.0.0.1"; "0.0.0.0");
        .spec.source |= (.helm.valuesObject as $given | del(.helm)
          | .repoURL = ($given.url | far)
          | . + ($given.source // {})
          | if $given.file then .helm.valueFiles = [$given.file | far] else . end)
  - {name: read, eventually: {resources: {ref: ConfigMap/settings}}}
variants:
  - name: git
    summary: A Git repository that only the proxy reaches is listed and fetched.
  - name: template
    summary: A credential template can give the proxy.
    features: [repository-proxy, repository-credential-templates]
    application: {spec: {source: {helm: {valuesObject: {label: repo-creds}}}}}
  - name: helm
    summary: The index and the archives of a Helm repository come through the proxy too.
    application: {spec: {source: {helm: {valuesObject: &charts {type: helm, url: "scenario://https/helm", source: {path: "", chart: greeter, targetRevision: 0.*}}}}}}
    steps:
      - &publish-chart {name: publish, commit: {repo: helm, into: greeter, fixture: chart}}
  - name: helm-in-git
    summary: What Helm fetches for a chart in Git goes through the proxy of that Git repository.
    application: {spec: {source: {helm: {valuesObject: {file: "scenario://https/web/prod.yaml"}}}}}
    steps:
      - {name: publish, commit: {repo: far, fixture: chart}}
      - {name: read, eventually: {resources: {ref: ConfigMap/settings, path: .data.greeting, equals: howdy}}}
    insert:
      publish: [{name: serve, commit: {repo: web, files: {prod.yaml: "greeting: howdy"}}}]
  - name: oci
    summary: An image is asked for through the proxy, which here has a certificate that nobody trusts.
    features: [repository-proxy, oci-source]
    application: {spec: {source: {helm: {valuesObject: {type: oci, url: "scenario://oci/far", proxy: "scenario://untrusted/repo", source: {targetRevision: 1.0.0}}}}}}
    steps:
      - {name: publish, commit: {repo: far, fixture: settings, tag: 1.0.0}}
      - {name: read, eventually: {app: {condition: ComparisonError, message: proxyconnect tcp}}}
  - name: git-exempt
    summary: A host anywhere in the list noProxy is reached directly, so here a proxy that cannot be used does no harm.
    features: [repository-no-proxy]
    application: {spec: {source: {helm: {valuesObject: &exempt {url: "scenario://far", proxy: "scenario://untrusted/repo", exempt: true}}}}}
  - name: helm-exempt
    summary: The same holds for a Helm repository.
    features: [repository-no-proxy]
    application: {spec: {source: {helm: {valuesObject: {<<: [*exempt, *charts], url: "scenario://helm"}}}}}
    steps: [*publish-chart]
