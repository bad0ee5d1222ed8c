apiVersion: argocd-conformance/v1
kind: Scenario
name: shows-nothing
summary: A step that could not have gone otherwise is an error.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: claim, eventually: {app: {sync: Synced}}}
  - {name: last, eventually: {app: {sync: Synced}}}
variants:
  - name: name
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: ConfigMap/setings}]}}]
  - name: kind
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: Secret/settings}]}}]
  - name: namespace
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: ConfigMap, namespace: nowhere}]}}]
  - name: selector
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: Pod, selector: app=nothing}]}}]
  - name: field
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: ConfigMap/settings, path: .date.release}]}}]
  - name: status-field
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: Application, path: .status.condtions}]}}]
  - name: real-status-field
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: Application, path: '.status.resources[].requiresPruning'}]}}]
  - name: list
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: ConfigMap/settings, path: '.metadata.finalisers[] | select(. == "a")'}]}}]
  - name: real-list
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: ConfigMap/settings, path: '.metadata.finalizers[]'}]}}]
  - name: selection
    steps: [{name: claim, eventually: {resources: [{absent: true, ref: ConfigMap/settings, path: '.data[] | select(. == "three")'}]}}]
  - name: same-value
    steps: [{name: claim, edit: {ref: ConfigMap/settings, merge: {data: {release: one}}}}]
  - name: idle-webhook
    steps: [{name: claim, webhook: {kind: Deployment, merge: {metadata: {labels: {mutated: "yes"}}}}}]
  - name: misspelt-by-jq
    steps: [{name: claim, editApp: {jq: '.spec.syncPolicy.automated["self" + "heal"] = (.status != null)'}}]
  - name: no-manifests
    steps: [{name: install, commit: {fixture: settings, into: elsewhere}}]
    omit: [installed]
