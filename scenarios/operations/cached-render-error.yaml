apiVersion: argocd-conformance/v1
kind: Scenario
name: cached-render-error
summary: A rendering that keeps failing is not tried again, even once its cause has gone, until a hard refresh.
labels: [operations]
features: [hard-refresh]
# Errors are cached for each set of kinds that a cluster serves, and other cases change those of the first cluster.
application:
  spec: {destination: {name: second}, source: {path: ., helm: {valueFiles: ["scenario://web/late.yaml"]}}}
steps:
  - {name: web, commit: {repo: web, files: {other.yaml: "a: 1"}}}
  - name: install
    commit:
      files:
        Chart.yaml: "{apiVersion: v2, name: late, version: 1.0.0}"
        templates/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
  - {name: keeps-failing, consistently: {comparisons: 4, app: {sync: Unknown, condition: ComparisonError}}}
  - {name: publish, commit: {repo: web, files: {late.yaml: "a: 1"}}}
  - {name: refresh, refresh: {}}
  - {name: remembered, eventually: {app: {sync: Unknown, message: 'error \(cached\)'}}}
  - {name: hard-refresh, refresh: {hard: true}}
  - {name: rendered, eventually: {app: {sync: OutOfSync}}}
