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
                      - {key: unset, operator: NotIn, values: [live]}
                  - matchExpressions: [{key: stage, operator: In, values: [other]}, {key: unset, operator: In, values: [other]}]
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
    summary: The second step waits for all of the first, and an Application that no step selects is not synced. Auto-sync comes back with the type AllAtOnce.
    settings: &enabled
      params: {applicationsetcontroller.enable.progressive.syncs: "true"}
      config:
        resource.customizations.health.ConfigMap: 'return {status = obj.data and obj.data.gate and not obj.data.open and (obj.data.health or "Progressing") or "Healthy"}'
    insert:
      in-no-step:
        - {name: by-hand, app: rolling-outside, sync: {}}
        - {name: synced-by-hand, eventually: {resources: [{ref: ConfigMap/outside}]}}
        - {name: self-heal, edit: {ref: ApplicationSet/rolling, merge: {spec: {template: {spec: {syncPolicy: {automated: {selfHeal: true}, syncOptions: [Validate=false]}}}}}}}
        - {name: policy-arrived, eventually: {resources: [{ref: Application/rolling-outside, path: .spec.syncPolicy.syncOptions, equals: [Validate=false]}]}}
        - {name: drift, delete: {ref: ConfigMap/outside}}
        - {name: not-healed, app: rolling-outside, consistently: {resources: [{ref: ConfigMap/outside, absent: true}]}}
        - {name: stop-rolling, edit: {ref: ApplicationSet/rolling, merge: {spec: {strategy: {type: AllAtOnce}}}}}
        - {name: healed, eventually: {resources: [{ref: ConfigMap/outside}]}}
  - name: third-step
    summary: A third step waits for the second across one that selects nothing, and a limit binds only its own step.
    features: [set-rolling-sync, set-rolling-max-update]
    settings: *enabled
    omit: [in-no-step]
    patches:
      install:
        - ref: ApplicationSet/rolling
          jq: |
            .spec.strategy.rollingSync.steps = [("dev", "test", "none", "live", "other") | {matchExpressions: [{key: "stage", operator: "In", values: [.]}]}]
            | .spec.strategy.rollingSync.steps[2, 4].maxUpdate = 0
    insert:
      second-step:
        - {name: limited, consistently: {resources: [{ref: ConfigMap/outside, absent: true}]}}
        - {name: raise, edit: {ref: ApplicationSet/rolling, jq: '.spec.strategy.rollingSync.steps[4].maxUpdate = "10%"'}}
        - {name: last-step, eventually: {resources: [{ref: ConfigMap/outside}]}}
  - name: unhealthy
    summary: A first step that is Degraded, Suspended or Unknown holds the second too, also after a commit that leaves it Synced.
    settings: *enabled
    omit: [in-no-step]
    insert:
      held:
        - {name: degrade, edit: {ref: ConfigMap/gate, merge: {data: {health: Degraded}}}}
        - {name: degraded, app: rolling-gate, eventually: {app: {health: Degraded}}}
        - {name: held-by-degraded, consistently: &held {resources: [{ref: ConfigMap/late, absent: true}]}}
        - {name: suspend, edit: {ref: ConfigMap/gate, merge: {data: {health: Suspended}}}}
        - {name: suspended, app: rolling-gate, eventually: {app: {health: Suspended}}}
        - {name: held-by-suspended, consistently: *held}
        - {name: other-commit, app: rolling-gate, commit: {files: {notes.txt: Changes no app.}}}
        - {name: held-after-commit, consistently: *held}
        - {name: obscure, edit: {ref: ConfigMap/gate, merge: {data: {health: Unknown}}}}
        - {name: unknown, app: rolling-gate, eventually: {app: {health: Unknown}}}
        - {name: held-by-unknown, consistently: *held}
  - name: update
    summary: A later change goes through the steps in the same order.
    settings: *enabled
    omit: [held, in-no-step]
    insert:
      second-step:
        - name: change-first
          app: rolling-gate
          commit: {files: {gate/next.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: next}\ndata: {gate: here}"}}
        - {name: first-updating, app: rolling-gate, eventually: {app: {sync: Synced, health: Progressing}}}
        - {name: change-second, app: rolling-late, commit: {patch: {ref: ConfigMap/late, merge: {data: {release: two}}}}}
        - {name: second-waits, consistently: {resources: [{ref: ConfigMap/late, path: .data.release, absent: true}]}}
        - {name: open-next, edit: {ref: ConfigMap/next, merge: {data: {open: now}}}}
        - {name: second-updated, eventually: {resources: [{ref: ConfigMap/late, path: .data.release, equals: two}]}}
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
  - name: no-type
    summary: That type is the default.
    control: true
    settings: *enabled
    omit: *unordered
    patches: {install: [*automated, {ref: ApplicationSet/rolling, jq: del(.spec.strategy.type)}]}
    steps: *all
  - name: not-enabled
    summary: Unless progressive syncs are enabled, the type RollingSync means nothing either.
    control: true
    omit: *unordered
    patches: {install: [*automated]}
    steps: *all
