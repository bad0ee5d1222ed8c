apiVersion: argocd-conformance/v1
kind: Scenario
name: operator-outlives-its-objects
summary: When an app is deleted, its operator stays until the objects whose finalizers it removes have gone.
links: [https://github.com/argoproj/argo-cd/issues/9296]
labels: [public-bug, deletion]
features: [cascading-deletion]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
steps:
  # Two ConfigMaps stand for the operator and its custom resource, and a step does the operator's work.
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: operator}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: realm, finalizers: [argocd-conformance/hold]}}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: delete-app
    deleteApp: {}
  - name: finalizing
    eventually:
      resources: [{ref: ConfigMap/realm, path: .metadata.deletionTimestamp != null, equals: true}]
  - name: operator-stays
    consistently:
      since: installed
      comparisons: 1
      resources: [{ref: ConfigMap/operator}]
  - name: finalize
    edit: {ref: ConfigMap/realm, jq: '.metadata.finalizers -= ["argocd-conformance/hold"]'}
  - name: gone
    eventually:
      resources: [{ref: Application, absent: true}, {ref: ConfigMap/operator, absent: true}]
variants:
  - name: prune-last
    summary: The operator has PruneLast=true.
    patches:
      install: [{ref: ConfigMap/operator, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: PruneLast=true}}}}]
    known:
      - cause: pitfall
        failsAt: operator-stays
        matching:
          resources: [{ref: ConfigMap/operator, absent: true}]
        symptom: PruneLast does not order the deletion of an app, so the operator goes at once and nothing is left to remove the finalizer.
        advice: Put the operator in an earlier sync wave than its objects. Waves are deleted in reverse.
  - name: earlier-wave
    summary: The operator is in an earlier sync wave.
    patches:
      install: [{ref: ConfigMap/operator, merge: {metadata: {annotations: {argocd.argoproj.io/sync-wave: "-1"}}}}]
