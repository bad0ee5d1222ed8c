apiVersion: argocd-conformance/v1
kind: Scenario
name: rolling-sync-next-step
summary: A rolling sync goes on to its second step once the first is healthy.
links: [https://github.com/argoproj/argo-cd/issues/22976]
labels: [public-bug, application-sets]
features: [set-rolling-sync]
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
application:
  spec:
    source: {path: root}
    syncPolicy: {automated: {}}
steps:
  - name: parts
    commit:
      files:
        a/a.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: a}
          data: {release: one}
        b/b.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: b}
          data: {release: one}
  - name: install
    commit:
      into: root
      manifests:
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: next-step, namespace: argocd}
        spec:
          generators: [{list: {elements: [{part: a}, {part: b}]}}]
          strategy:
            type: RollingSync
            rollingSync:
              steps:
                - matchExpressions: [{key: part, operator: In, values: [a]}]
                - matchExpressions: [{key: part, operator: In, values: [b]}]
          template:
            metadata: {name: "next-step-{{part}}", labels: {part: "{{part}}"}}
            spec: {source: {path: "{{part}}"}}
  - name: installed
    eventually: {within: 40s, resources: [{ref: ConfigMap/a}, {ref: ConfigMap/b}]}
  - name: release
    commit:
      patch: [{ref: ConfigMap/a, merge: {data: {release: two}}}, {ref: ConfigMap/b, merge: {data: {release: two}}}]
  - {name: look-a, app: next-step-a, refresh: {}}
  - {name: look-b, app: next-step-b, refresh: {}}
  - name: deployed
    eventually: {within: 40s, resources: [{ref: ConfigMap/a, path: .data.release, equals: two}, {ref: ConfigMap/b, path: .data.release, equals: two}]}
