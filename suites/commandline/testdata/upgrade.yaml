apiVersion: argocd-conformance/v1
kind: Scenario
name: restamped
summary: The first sync after an upgrade adds no tracking annotation.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}]
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: &unstamped [{ref: ConfigMap/settings, path: '.metadata.annotations["argocd.argoproj.io/tracking-id"]', absent: true}]
  - name: upgrade
    upgrade: {}
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: deployed
    eventually:
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]
  - name: unstamped
    consistently: {resources: *unstamped}
