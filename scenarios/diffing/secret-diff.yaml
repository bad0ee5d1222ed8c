apiVersion: argocd-conformance/v1
kind: Scenario
name: secret-diff
summary: A Secret is compared by its values, whether Git gives them as data or as stringData.
labels: [diffing]
features: [secret-diff]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: encoded}, data: {word: b25l}}
        - {apiVersion: v1, kind: Secret, metadata: {name: plain}, stringData: {word: one}}
        - {apiVersion: v1, kind: Secret, metadata: {name: rotated}, stringData: {word: one}}
        - {apiVersion: v1, kind: Secret, metadata: {name: both}, data: {word: b25l}, stringData: {word: two, empty: ""}}
  - name: sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: drift
    apply:
      serverSide: true
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: encoded}, data: {word: dHdv}}
        - {apiVersion: v1, kind: Secret, metadata: {name: plain}, data: {word: dHdv}}
  - name: rotate
    commit: {patch: {ref: Secret/rotated, merge: {stringData: {word: two}}}}
  - name: compared
    eventually:
      resources: [{ref: Application, path: '[.status.resources[] | select(.status != "Synced") | .name] | sort', equals: [encoded, plain, rotated]}]
variants:
  - name: unchanged
    summary: Equal values are Synced, and stringData wins over data.
    control: true
    omit: [drift, rotate, compared]
  - name: changed
    summary: Another value of the same length is drift, on either side.
  - name: changed-server-side
    summary: Server-side diff sees the same.
    application:
      metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}
      spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}
