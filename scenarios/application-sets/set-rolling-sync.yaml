apiVersion: argocd-conformance/v1
kind: Scenario
name: set-rolling-sync
summary: A rolling sync reaches each step only when the step before is healthy.
labels: [application-sets]
features: [set-rolling-sync]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  # By the health check in the settings, a gate is Progressing until it is opened.
  - name: install
    commit:
      files:
        gate/gate.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: gate, labels: {role: gate}}\ndata: {gate: here}"
        early/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: early}"
        late/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: late}"
        outside/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: outside}"
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: rolling}
          spec:
            generators:
              - list: {elements: [{id: gate, stage: test}, {id: early, stage: dev}, {id: late, stage: live}, {id: outside, stage: other}]}
            strategy:
              type: RollingSync
              rollingSync:
                steps:
                  - matchExpressions: [{key: stage, operator: In, values: [dev, test]}]
                  - matchExpressions:
                      - {key: stage, operator: In, values: [live, other]}
                      - {key: stage, operator: NotIn, values: [spare, other]}
            template:
              metadata: {name: 'rolling-{{id}}', labels: {stage: '{{stage}}'}}
              spec: {source: {path: '{{id}}'}}
  - name: first-step
    eventually:
      resources:
        - {ref: Application/rolling-gate, path: .status.health.status, equals: Progressing}
        - {ref: Application/rolling-early, path: .status.sync.status, equals: Synced}
  - name: held
    consistently:
      resources: [{ref: ConfigMap/late, absent: true}]
  - name: open-gate
    edit: {ref: ConfigMap/gate, merge: {data: {open: now}}}
  - name: second-step
    eventually:
      resources: [{ref: Application/rolling-late, path: .status.sync.status, equals: Synced}, {ref: ConfigMap/late}]
  - name: in-no-step
    consistently:
      resources: [{ref: ConfigMap/outside, absent: true}]
variants:
  - name: by-steps
    summary: The second step waits for all of the first, and an Application that no step selects is not synced.
    settings: &enabled
      params: {applicationsetcontroller.enable.progressive.syncs: "true"}
      config:
        resource.customizations.health.ConfigMap: 'return {status = obj.data and obj.data.gate and not obj.data.open and "Progressing" or "Healthy"}'
  - name: all-at-once
    summary: With the type AllAtOnce the steps mean nothing, and each Application keeps its own auto-sync.
    control: true
    features: [set-rolling-sync, set-rolling-sync-policy]
    settings: *enabled
    omit: &unordered [held, open-gate, second-step, in-no-step]
    patches:
      install:
        - &automated {ref: ApplicationSet/rolling, merge: {spec: {template: {spec: {syncPolicy: {automated: {}}}}}}}
        - {ref: ApplicationSet/rolling, merge: {spec: {strategy: {type: AllAtOnce}}}}
    steps: &all
      - name: first-step
        eventually:
          resources: [{ref: ConfigMap/gate}, {ref: ConfigMap/early}, {ref: ConfigMap/late}, {ref: ConfigMap/outside}]
  - name: not-enabled
    summary: Unless progressive syncs are enabled, the type RollingSync means nothing either.
    control: true
    omit: *unordered
    patches: {install: [*automated]}
    steps: *all
