apiVersion: argocd-conformance/v1
kind: Scenario
name: set-rolling-max-update
summary: A step of a rolling sync updates no more Applications at once than its maxUpdate allows.
labels: [application-sets]
features: [set-rolling-max-update]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
settings:
  params: {applicationsetcontroller.enable.progressive.syncs: "true"}
  config:
    resource.customizations.health.ConfigMap: 'return {status = obj.data and obj.data.gate and not obj.data.open and (obj.data.health or "Progressing") or "Healthy"}'
steps:
  # By the health check in the settings, a gate is Progressing until it is opened, so each sync keeps its place.
  - name: install
    commit:
      files:
        a/gate.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, labels: {role: gate}}\ndata: {gate: here}"
        b/gate.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b, labels: {role: gate}}\ndata: {gate: here}"
        c/gate.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c, labels: {role: gate}}\ndata: {gate: here}"
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: limited}
          spec:
            generators: [{list: {elements: [{id: a}, {id: b}, {id: c}]}}]
            strategy:
              type: RollingSync
              rollingSync: {steps: [{matchExpressions: [{key: stage, operator: In, values: [live]}]}]}
            template:
              metadata: {name: 'limited-{{id}}', labels: {stage: live}}
              spec: {source: {path: '{{id}}'}}
  - name: begun
    eventually:
      resources: [{ref: ConfigMap, selector: role=gate, count: 3}]
variants:
  - name: no-limit
    summary: Without a limit, the whole step is synced at once.
    control: true
  - name: number
    summary: With 0 nothing is synced, and with 2 the third waits for a place.
    patches:
      install: [{ref: ApplicationSet/limited, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = 0 | del(.spec.generators[0].list.elements[2])'}]
    steps:
      - name: begun
        eventually:
          resources: [{ref: Application.argoproj.io, count: 2}, &out-of-sync {ref: Application.argoproj.io, path: .status.sync.status, equals: OutOfSync}]
    insert:
      begun:
        - &none {name: none, consistently: {resources: [{ref: ConfigMap, selector: role=gate, count: 0}]}}
        - {name: raise, edit: {ref: ApplicationSet/limited, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = 2'}}
        - &two {name: two, eventually: {resources: [{ref: ConfigMap, selector: role=gate, count: 2}]}}
        # Older releases give away the place of an Application that is syncing but still OutOfSync, so its rival comes later.
        - &places-taken
          name: places-taken
          eventually:
            resources:
              - {ref: Application.argoproj.io, path: .status.sync.status, equals: Synced}
              - {ref: ApplicationSet/limited, path: ".status.applicationStatus[].status", equals: Progressing}
        - {name: add-third, edit: {ref: ApplicationSet/limited, jq: '.spec.generators[0].list.elements += [{id: "c"}]'}}
        - {name: third-waits, eventually: {resources: [{ref: Application/limited-c, path: .status.sync.status, equals: OutOfSync}]}}
        - {name: only-two, consistently: {resources: [{ref: ConfigMap, selector: role=gate, count: 2}]}}
        - name: free-a-place
          edit: {ref: ConfigMap/a, merge: {data: {open: now}}}
        - {name: three, eventually: {resources: [{ref: ConfigMap, selector: role=gate, count: 3}]}}
  - name: percentage
    summary: A percentage is rounded down, but not below one Application unless it is 0%.
    patches:
      install: [{ref: ApplicationSet/limited, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = "0%" | .spec.generators[0].list.elements |= .[:1]'}]
    steps:
      - {name: begun, eventually: {resources: [*out-of-sync]}}
    insert:
      begun:
        - *none
        - {name: nine-tenths, edit: {ref: ApplicationSet/limited, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = "90%"'}}
        - {name: one, eventually: {resources: [&one {ref: ConfigMap, selector: role=gate, count: 1}]}}
        - *places-taken
        - {name: add-second, edit: {ref: ApplicationSet/limited, jq: '.spec.generators[0].list.elements += [{id: "b"}]'}}
        - {name: second-waits, eventually: {resources: [{ref: Application/limited-b, path: .status.sync.status, equals: OutOfSync}]}}
        - {name: only-one, consistently: {resources: [*one]}}
        - {name: all, edit: {ref: ApplicationSet/limited, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = "100%"'}}
        - *two
