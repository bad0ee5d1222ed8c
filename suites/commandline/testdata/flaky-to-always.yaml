apiVersion: argocd-conformance/v1
kind: Scenario
name: flaky-to-always
summary: Namespaces are numbered, so this fails in every other run. From 3.0 on there is no tracking label, so it fails in all.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - name: claim
    consistently:
      resources:
        - {ref: ConfigMap/settings, path: .metadata.namespace, matches: "[02468]$"}
        - {ref: ConfigMap/settings, path: '.metadata.labels["app.kubernetes.io/instance"]', matches: .}
