apiVersion: argocd-conformance/v1
kind: Scenario
name: tracking-method-switch
summary: After a change of the tracking method, the next sync marks the app's objects in the new way, and so it does after a change back.
labels: [tracking]
features: [tracking-label]
settings: {config: {application.resourceTrackingMethod: annotation}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: sync
    sync: {}
  - name: installed
    eventually: {app: &synced {sync: Synced, operation: Succeeded}}
  - name: switch
    edit: {ref: ConfigMap/argocd-cm, namespace: argocd, merge: {data: {application.resourceTrackingMethod: label}}}
  - name: needs-sync
    eventually: {app: {sync: OutOfSync}}
  - name: sync-again
    sync: {}
  - name: marked
    eventually:
      app: *synced
      resources:
        - {ref: ConfigMap/settings, path: ".metadata.labels | keys", equals: [app.kubernetes.io/instance]}
        - {ref: ConfigMap/settings, path: '.metadata.annotations | has("argocd.argoproj.io/tracking-id")', equals: false}
  - name: switch-back
    edit: {ref: ConfigMap/argocd-cm, namespace: argocd, merge: {data: {application.resourceTrackingMethod: annotation}}}
  # The old label hides the missing annotation from the diff, so it takes a commit to bring a sync about.
  - name: automate
    editApp: {merge: {spec: {syncPolicy: {automated: {}}}}}
  - name: add
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: later}}]}
  - name: marked-as-before
    eventually:
      app: *synced
      resources:
        - &annotated {ref: ConfigMap/later, path: '.metadata.annotations | has("argocd.argoproj.io/tracking-id")', equals: true}
        - {<<: *annotated, ref: ConfigMap/settings}
