apiVersion: argocd-conformance/v1
kind: Scenario
name: set-rolling-held
summary: Whatever holds up the sync of an Application holds up the later steps of a rolling sync.
labels: [application-sets]
features: [set-rolling-sync]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
steps:
  - name: project
    apply:
      manifests:
        - &project
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: rolling-held}
          spec: &open {sourceRepos: ["*"], destinations: [{}]}
  - name: first-files
    commit: {into: first, fixture: settings}
  - name: install
    commit:
      files: {second/second.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: second}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: held}
          spec:
            generators: [{list: {elements: [{id: first}, {id: second}]}}]
            syncPolicy: {preserveResourcesOnDeletion: true}
            strategy:
              type: RollingSync
              rollingSync:
                steps:
                  - matchExpressions: [{key: stage, operator: In, values: [first]}]
                  - matchExpressions: [{key: stage, operator: In, values: [second]}]
            template:
              metadata: {name: 'held-{{id}}', labels: {stage: '{{id}}'}}
              spec: {project: rolling-held, source: {path: '{{id}}'}}
  - name: begun
    app: held-first
    eventually: {app: {operation: Running}}
  - name: held
    app: held-second
    consistently: {app: {operation: None}, resources: [{ref: ConfigMap/second, absent: true}]}
  - name: release
    edit: {ref: AppProject/rolling-held, merge: {spec: {syncWindows: null}}}
  - name: finished
    eventually: {resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/second}]}
variants:
  - name: window
    summary: A sync window holds it as it holds a manual sync.
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *open, syncWindows: [&deny {kind: deny, schedule: "* * * * *", duration: 1h, applications: [held-first]}]}}]}
      - {name: begun, app: held-first, eventually: {app: &blocked {operation: Running, message: sync window}}}
    insert:
      release: [{name: next-reconciliation, app: held-first, refresh: {}}]
  - name: hook
    summary: A PostSync hook of the first step is still running.
    known:
      - cause: defect
        argocd: ">=3.3.0"
        failsAt: held
        matching: {app: {operation: [Pending, Running, Succeeded]}}
        symptom: The set no longer looks at an app's operation, so a step counts as done once it is Synced and Healthy, before its PostSync hooks end.
        advice: Run the test as an ordinary Job in a later wave, so that it counts for the app's health.
    # A sync that the set starts itself is noticed, or started again, depending on the second in which it began.
    patches: &by-hand
      install: [{ref: ApplicationSet/held, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = 0'}]
    insert:
      install:
        - {name: waiting, app: held-first, eventually: {app: &waiting {sync: OutOfSync, operation: None}}}
        - {name: start, app: held-first, sync: {}}
    steps:
      # With a parallelism of zero, the Job starts no pod.
      - name: first-files
        commit:
          into: first
          fixture: gate
          patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostSync}}, spec: {parallelism: 0}}}
      - {name: begun, app: held-first, eventually: {app: {sync: Synced, health: Healthy, operation: Running}, resources: [{ref: Job/gate}]}}
      - {name: release, edit: {ref: Job/gate, merge: {spec: {parallelism: 1}}}}
  - name: by-hand
    summary: The first step has a maxUpdate of 0, and so waits to be synced by hand.
    features: [set-rolling-max-update]
    patches: *by-hand
    steps:
      - {name: begun, app: held-first, eventually: {app: *waiting}}
      - {name: release, app: held-first, sync: {}}
  - name: manual-window
    summary: A window that allows manual syncs does not hold it.
    omit: [held, release]
    known:
      - cause: defect
        failsAt: begun
        matching: {app: *blocked}
        symptom: The manual likens a rolling sync to the Sync button, but it counts as automated, so manualSync does not let it through.
        advice: Sync the step's Applications by hand, or take them out of the window.
    steps:
      - {name: begun, app: held-first, eventually: {within: 20s, app: {operation: Succeeded}}}
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *open, syncWindows: [{<<: *deny, manualSync: true}]}}]}
