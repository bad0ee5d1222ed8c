apiVersion: argocd-conformance/v1
kind: Scenario
name: structured-merge-diff
summary: Under server-side apply the diff goes by who owns a field, so it sees a field leave Git unless another manager holds it too.
labels: [diffing]
features: [structured-merge-diff]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: ours}, data: &data {size: small, colour: red}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: *data}
  - name: sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: share
    apply: {serverSide: true, manager: operator, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: {colour: red}}]}
  - name: shrink
    commit:
      patch: [{ref: ConfigMap/ours, merge: &shrink {data: {colour: null}}}, {ref: ConfigMap/shared, merge: *shrink}]
  - name: compared
    eventually:
      resources: [&drifted {ref: Application, path: '[.status.resources[] | select(.status != "Synced") | .name] | sort', equals: [ours]}]
variants:
  - name: client-side
    summary: Under client-side apply, owners do not matter.
    control: true
    steps:
      - name: compared
        eventually: {resources: [{<<: *drifted, equals: [ours, shared]}]}
  - name: app
    summary: The app has ServerSideApply=true.
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
  - name: resource
    summary: The objects have ServerSideApply=true.
    patches:
      install:
        - {ref: ConfigMap/ours, merge: &option {metadata: {annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}}}}
        - {ref: ConfigMap/shared, merge: *option}
