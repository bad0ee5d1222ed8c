apiVersion: argocd-conformance/v1
kind: Scenario
name: set-rolling-spec-change
summary: A rolling sync deploys a change to Helm values.
links: [https://github.com/argoproj/argo-cd/issues/26685]
labels: [public-bug, application-sets]
features: [set-rolling-sync]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
steps:
  - {name: values, commit: {repo: values, files: {shop.yaml: 'release: one'}}}
  - name: install
    commit:
      files:
        chart/Chart.yaml: '{apiVersion: v2, name: shop, version: 1.0.0}'
        chart/values.yaml: 'release: one'
        chart/templates/settings.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {release: {{ quote .Values.release }} }}'
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: rolling-values}
          spec:
            generators: [{list: {elements: [{id: red}]}}]
            strategy:
              type: RollingSync
              rollingSync: {steps: [{matchExpressions: [{key: stage, operator: In, values: [live]}]}]}
            template:
              metadata: {name: rolling-values, labels: {stage: live}}
              spec: {source: {path: chart}}
  - name: deployed
    eventually:
      resources:
        - {ref: ConfigMap/settings}
        - &healthy {ref: ApplicationSet/rolling-values, path: '.status.applicationStatus[].status', equals: Healthy}
  - name: change
    commit: {files: {chart/values.yaml: 'release: two'}}
  - name: look
    app: rolling-values
    refresh: {}
  - name: rolled-out
    app: rolling-values
    eventually:
      app: {sync: Synced}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]
variants:
  - name: in-template
    summary: The values change in the set's template, while the chart's revision stays.
    steps:
      - name: change
        edit: {ref: ApplicationSet/rolling-values, merge: {spec: {template: {spec: {source: {helm: {valuesObject: {release: two}}}}}}}}
    known:
      - cause: defect
        argocd: ">=3.3.0"
        failsAt: rolled-out
        matching:
          app: {sync: OutOfSync}
          resources: [*healthy]
        symptom: The Application is still Synced when the set looks, so the rollout counts as done and nothing syncs it afterwards. The repair in 3.3.7 does not change that.
        advice: Keep the values in the repository that the Application deploys.
        link: https://github.com/argoproj/argo-cd/pull/26811
  - name: in-git
    summary: The values change in a commit.
  - name: in-second-source
    summary: The values change in the repository of the second of two sources.
    patches:
      install:
        - ref: ApplicationSet/rolling-values
          merge: {spec: {template: {spec: {source: null, sources: [{path: chart, helm: {valueFiles: [$values/shop.yaml]}}, {repoURL: "scenario://values", ref: values}]}}}}
    steps:
      - {name: change, commit: {repo: values, files: {shop.yaml: 'release: two'}}}
