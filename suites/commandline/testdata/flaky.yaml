apiVersion: argocd-conformance/v1
kind: Scenario
name: first-round-only
summary: Namespaces are numbered, so this passes once in a run.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: first
    consistently:
      resources: [{ref: ConfigMap/settings, path: .metadata.namespace, matches: "-1$"}]
