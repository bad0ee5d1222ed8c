apiVersion: argocd-conformance/v1
kind: Scenario
name: child-waves-on-update
summary: In an app of apps, the child of a later wave deploys only once the child of an earlier wave is healthy.
links: [https://github.com/argoproj/argo-cd/issues/8778]
labels: [public-bug, sync-options]
features: [health-child-app-check]
settings:
  config:
    resource.customizations.health.argoproj.io_Application: |
      local health = obj.status and obj.status.health
      return {status = health and health.status or "Progressing"}
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: sources
    commit:
      files:
        early/marker.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: early}"
        late/marker.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: late}"
  - name: children
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: waves-early, namespace: argocd}
          spec: {source: {path: early}, syncPolicy: {automated: {}}}
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: waves-late, namespace: argocd, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec: {source: {path: late}, syncPolicy: {automated: {}}}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/early}, {ref: ConfigMap/late}]
  # The claim never binds, so the early child never turns healthy.
  - name: release
    commit: &release
      files:
        early/claim.yaml: |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: never-bound}
          spec: {storageClassName: no-such-class, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
        late/release.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: release}"
  - name: early-looks
    app: waves-early
    refresh: {}
  - name: late-looks
    app: waves-late
    refresh: {}
  - name: early-deploys
    eventually:
      resources: [{ref: PersistentVolumeClaim/never-bound}]
  - name: late-waits
    app: waves-late
    consistently:
      since: installed
      resources: [{ref: ConfigMap/release, absent: true}]
variants:
  - name: update
    summary: A commit changes what both children deploy, after they were installed.
    known:
      - cause: pitfall
        failsAt: late-waits
        matching:
          resources: [{ref: ConfigMap/release}]
        symptom: Waves order only the parent's own syncs. The parent has nothing to sync, so each child deploys by itself at once.
        advice: Put objects that must deploy in order into the waves of one app, or use the RollingSync of an ApplicationSet.
  - name: first-install
    summary: The same files are there before the parent creates its children.
    omit: [installed, release, early-looks, late-looks]
    steps:
      - {name: sources, commit: *release}
      - name: late-waits
        consistently:
          app: {operation: Running}
          resources: [{ref: Application/waves-late, absent: true}]
