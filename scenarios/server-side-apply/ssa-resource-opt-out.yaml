apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-resource-opt-out
summary: An object with ServerSideApply=false is applied client-side, although its app applies server-side.
links: [https://github.com/argoproj/argo-cd/issues/20306]
labels: [public-bug, server-side-apply]
features: [server-side-apply-app]
application:
  spec: {syncPolicy: {automated: {prune: true}, syncOptions: [ServerSideApply=true]}}
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: ordinary}, data: {release: one}}
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: exempt, annotations: {argocd.argoproj.io/sync-options: ServerSideApply=false}}
          data: {release: one}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/ordinary, path: &how '.metadata.managedFields[] | select(.manager == "argocd-controller") | .operation', equals: Apply}
  - name: opted-out
    eventually:
      resources: [{ref: ConfigMap/exempt, path: *how, equals: Update}]
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
known:
  - cause: defect
    argocd: "<2.14.0"
    failsAt: opted-out
    matching:
      app: {sync: Synced}
      resources: [{ref: ConfigMap/exempt, path: *how, equals: Apply}]
    symptom: The app's ServerSideApply=true wins, and the object that opted out is applied server-side.
    advice: Upgrade to 2.14.0, or take the option off the app and annotate only the objects that need it.
