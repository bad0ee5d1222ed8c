apiVersion: argocd-conformance/v1
kind: Scenario
name: replace-outlives-removal
summary: The commit that takes Replace=true,Force=true off an object does not delete that object.
links: [https://github.com/argoproj/argo-cd/pull/26110]
labels: [public-bug, sync-options]
features: [force-resource]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings, annotations: {argocd.argoproj.io/sync-options: "Replace=true,Force=true"}}
          data: {release: one}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings}]
  - name: remove-annotation
    commit:
      patch: {ref: ConfigMap/settings, merge: {metadata: {annotations: null}, data: {release: two}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]
  - name: same-object
    consistently:
      since: installed
      resources: [{ref: ConfigMap/settings, path: .metadata.uid, sameAs: installed}]
known:
  - cause: change
    argocd: ">=3.3.0"
    failsAt: same-object
    matching:
      resources: [{ref: ConfigMap/settings, path: .metadata.uid, changedSince: installed}]
    symptom: The annotation on the live object still counts, so the sync that removes it deletes the object once more.
    advice: With automated sync off, take the annotation off the live object as well as out of Git, and then sync.
