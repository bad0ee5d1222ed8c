apiVersion: argocd-conformance/v1
kind: Scenario
name: set-rolling-loop
summary: A rolling sync whose sync has failed waits, and does not start it again and again.
links: [https://github.com/argoproj/argo-cd/issues/27577]
labels: [public-bug, application-sets]
features: [set-rolling-sync-policy]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
steps:
  - name: install
    commit:
      files:
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {not a key: refused}"
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: rolling-loop}
          spec:
            generators: [{list: {elements: [{id: red}]}}]
            strategy:
              type: RollingSync
              rollingSync: {steps: [{matchExpressions: [{key: stage, operator: In, values: [live]}]}]}
            template:
              metadata: {name: rolling-loop, labels: {stage: live}}
              spec: {source: {path: app}, syncPolicy: {retry: {limit: 0}}}
  - name: generated
    eventually:
      resources: [{ref: Application/rolling-loop, path: .status.operationState.phase, equals: Failed}, {ref: Application/rolling-loop, path: .status.operationState.retryCount // 0, equals: 0}]
  - name: waits
    eventually:
      resources: [{ref: ApplicationSet/rolling-loop, path: &state '.status.applicationStatus[].status', equals: Progressing}]
variants:
  - name: automated
    summary: The template has auto-sync, which the rolling sync turns off.
    patches:
      install: [{ref: ApplicationSet/rolling-loop, merge: {spec: {template: {spec: {syncPolicy: {automated: {prune: true}}}}}}}]
    known:
      - cause: defect
        argocd: ">=3.3.7 <3.4.7 || 3.5.0"
        read: true
        failsAt: waits
        matching:
          resources: [{ref: ApplicationSet/rolling-loop, path: *state, matches: Waiting|Pending}]
        symptom: The set takes the auto-sync that it turned off for a change to the spec, so it begins the rollout anew at every pass.
        advice: Upgrade to 3.4.7 or 3.5.1, or take `automated` out of the template.
        link: https://github.com/argoproj/argo-cd/pull/29044
  - name: manual
    summary: The template has no auto-sync, so the sync does not prune either.
    insert:
      waits: [{name: no-pruning, eventually: {resources: [{ref: Application/rolling-loop, path: .status.operationState.operation.sync.prune // false, equals: false}]}}]
  - name: automated-without-pruning
    summary: Nor does it prune if the template has auto-sync without pruning.
    omit: [waits]
    patches:
      install: [{ref: ApplicationSet/rolling-loop, merge: {spec: {template: {spec: {syncPolicy: {automated: {selfHeal: true}}}}}}}]
    steps:
      - name: generated
        eventually:
          resources: [{ref: Application/rolling-loop, path: '.status.operationState.operation | [.initiatedBy.username, .sync.prune // false]', equals: [applicationset-controller, false]}]
