apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-partial-manifest
summary: With ServerSideApply=true and Validate=false, a manifest that is not valid alone patches an object that someone else made.
labels: [server-side-apply]
application:
  spec: {syncPolicy: {syncOptions: [ServerSideApply=true, Validate=false]}}
steps:
  - name: existing
    apply:
      serverSide: true
      manager: platform
      manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: api}
          spec:
            replicas: 0
            revisionHistoryLimit: 5
            selector: {matchLabels: {app: api}}
            template:
              metadata: {labels: {app: api}}
              spec: {containers: [{name: api, image: "docker.io/library/busybox:1.36.1"}]}
  - name: install
    commit:
      manifests: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: api}, spec: {revisionHistoryLimit: 2}}]
  - name: manual-sync
    sync: {}
  - name: patched
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: Deployment/api, path: ".spec | [.revisionHistoryLimit, .replicas, .template.spec.containers[0].name]", equals: [2, 0, api]}
        - {ref: Deployment/api, path: '[.metadata.managedFields[] | select(.manager == "argocd-controller").operation]', equals: [Apply]}
variants:
  - name: patched
    summary: The app has both options.
    features: [server-side-apply-app]
  - name: other-option-on-object
    summary: With Validate=false on the object instead, the app's server-side apply still counts for it.
    control: true
    features: [server-side-apply-opt-out]
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
    patches:
      install: [{ref: Deployment/api, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Validate=false}}}}]
