apiVersion: argocd-conformance/v1
kind: Scenario
name: staged
summary: The same false check is a failure as a check, and an error as a premise.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: plain}}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: steady
    consistently: {app: {sync: Synced}}
variants:
  - name: check
    insert:
      installed:
        - name: fancy
          consistently: &fancy
            resources: [{ref: ConfigMap/settings, path: .data.mode, equals: fancy}]
  - name: premise
    insert:
      installed:
        - {name: fancy, premise: true, consistently: *fancy}
