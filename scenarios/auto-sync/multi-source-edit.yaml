apiVersion: argocd-conformance/v1
kind: Scenario
name: multi-source-edit
summary: In an app with several sources, a change to a source's Kustomize override is synced.
links: [https://github.com/argoproj/argo-cd/issues/23615]
labels: [public-bug, auto-sync]
features: [auto-sync-once]
application:
  spec:
    sources:
      - {path: first, kustomize: {commonAnnotations: {release: one}}}
      - {path: second}
    syncPolicy: {automated: {}}
steps:
  - name: install
    commit:
      files:
        first/kustomization.yaml: |
          configMapGenerator: [{name: first, literals: [part=first]}]
          generatorOptions: {disableNameSuffixHash: true}
        second/second.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: second}
  - name: installed
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: change-override
    editApp: {jq: '.spec.sources[0].kustomize.commonAnnotations.release = "two"'}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/first, path: .metadata.annotations.release, equals: two}]
known:
  - cause: defect
    argocd: ">=2.13.0 <3.2.0"
    failsAt: deployed
    matching:
      app: {sync: OutOfSync, newOperations: 0}
      resources: [{ref: ConfigMap/first, path: .metadata.annotations.release, equals: one}]
    symptom: An edit to spec.sources counts as already synced, so without self-heal the app goes OutOfSync and no sync starts.
    advice: Upgrade to 3.2.0 or later, or sync by hand after such an edit.
