apiVersion: argocd-conformance/v1
kind: Scenario
name: respect-ignore-generators
summary: A sync with RespectIgnoreDifferences keeps the live generators of an ApplicationSet, where those are ignored.
links: [https://github.com/argoproj/argo-cd/issues/17949]
labels: [public-bug, ignore-rules]
features: [respect-ignore-differences]
application:
  spec:
    ignoreDifferences: [{group: argoproj.io, kind: ApplicationSet, jsonPointers: [/spec/generators]}]
    syncPolicy: {automated: {}, syncOptions: [RespectIgnoreDifferences=true]}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: respect-ignore-generators}
          spec:
            generators: [{list: {elements: []}}]
            template: {metadata: {name: "respect-ignore-{{branch}}"}, spec: {source: {path: .}}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: fill
    edit: {ref: ApplicationSet/respect-ignore-generators, jq: '.spec.generators[0].list.elements = [{branch: "one"}, {branch: "two"}]'}
  - name: seen
    eventually: {app: {sync: Synced}}
  - name: change
    commit: {patch: {ref: ApplicationSet/respect-ignore-generators, merge: {metadata: {labels: {release: two}}}}}
  - name: kept
    eventually:
      resources:
        - {ref: ApplicationSet/respect-ignore-generators, path: .metadata.labels.release, equals: two}
        - {ref: ApplicationSet/respect-ignore-generators, path: ".spec.generators[0].list.elements | length", equals: 2}
