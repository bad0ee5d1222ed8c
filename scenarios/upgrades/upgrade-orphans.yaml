apiVersion: argocd-conformance/v1
kind: Scenario
name: upgrade-orphans
summary: An object that the old release deployed is pruned by the new one when it is removed from Git.
links: [https://github.com/argoproj/argo-cd/issues/17361]
labels: [public-bug, upgrades]
features: [upgrade-in-place]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: retired}}]
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: upgrade
    upgrade: {}
  - name: remove
    commit: {remove: ConfigMap/retired}
  - name: pruned
    eventually:
      app: {sync: Synced}
      resources: [{ref: ConfigMap/retired, absent: true}]
variants:
  - name: never-synced
    summary: The app has not been synced since the upgrade.
    known:
      - cause: change
        from: "<3.0.0"
        argocd: ">=3.0.0"
        failsAt: pruned
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: ConfigMap/retired}]
        symptom: From 3.0 objects are tracked by an annotation that those of 2.x lack, so the app says Synced and the object stays for good.
        advice: Sync every app once after the upgrade, which runs its hooks, or set application.resourceTrackingMethod to label.
  - name: synced-once
    summary: The app is synced once after the upgrade.
    control: true
    insert:
      upgrade:
        - name: manual-sync
          sync: {}
        - name: resynced
          eventually: {app: {sync: Synced, operation: Succeeded}}
