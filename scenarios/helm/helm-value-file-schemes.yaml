apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-value-file-schemes
summary: The address of a values file is passed to Helm only if its scheme is allowed.
labels: [helm]
features: [helm-value-file-schemes]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  # Nothing listens at these addresses, so an error from Helm shows that Argo CD let one through.
  - name: install
    commit: {fixture: chart}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: use-http
    editApp: {merge: {spec: {source: {helm: {valueFiles: ["http://127.0.0.1:1/plain.yaml"]}}}}}
  - name: http-judged
    eventually: {app: {condition: ComparisonError, message: "helm template.*http://127.0.0.1:1/plain.yaml"}}
  - name: use-https
    editApp: {merge: {spec: {source: {helm: {valueFiles: ["https://127.0.0.1:1/secure.yaml"]}}}}}
  - name: https-judged
    eventually: {app: {condition: ComparisonError, message: "helm template.*https://127.0.0.1:1/secure.yaml"}}
  - name: use-another
    editApp: {merge: {spec: {source: {helm: {valueFiles: ["vault://127.0.0.1:1/other.yaml"]}}}}}
  - name: another-judged
    eventually: {app: {condition: ComparisonError, message: "scheme 'vault' is not allowed"}}
variants:
  - name: default
    summary: Only HTTP and HTTPS are allowed.
    control: true
  - name: listed
    summary: The listed schemes replace the default ones.
    settings: {config: {helm.valuesFileSchemes: "https, vault"}}
    steps:
      - name: http-judged
        eventually: {app: {condition: ComparisonError, message: "scheme 'http' is not allowed"}}
      - name: another-judged
        eventually: {app: {condition: ComparisonError, message: "helm template.*vault://127.0.0.1:1/other.yaml"}}
  - name: none
    summary: An empty list allows no address.
    settings: {config: {helm.valuesFileSchemes: ""}}
    steps:
      - name: http-judged
        eventually: {app: {condition: ComparisonError, message: "scheme 'http' is not allowed"}}
      - name: https-judged
        eventually: {app: {condition: ComparisonError, message: "scheme 'https' is not allowed"}}
    omit: [use-another, another-judged]
