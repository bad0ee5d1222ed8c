apiVersion: argocd-conformance/v1
kind: Scenario
name: set-rolling-batches
summary: Of the Applications that wait together in a step, a rolling sync starts only as many as that step's maxUpdate allows.
labels: [application-sets]
features: [set-rolling-max-update]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: batches}
          spec:
            generators:
              - list: {elements: [{id: a, stage: first}, {id: b, stage: first}, {id: c, stage: first}, {id: d, stage: first}, {id: e, stage: later}, {id: f, stage: later}]}
            syncPolicy: {preserveResourcesOnDeletion: true}
            strategy:
              type: RollingSync
              rollingSync:
                steps:
                  - {matchExpressions: [{key: stage, operator: In, values: [first]}], maxUpdate: 0}
                  - {matchExpressions: [{key: stage, operator: In, values: [later]}]}
            template:
              metadata: {name: 'batches-{{id}}', labels: {stage: '{{stage}}'}}
              spec: {source: {path: app}}
  - name: compared
    eventually:
      resources: [{ref: Application.argoproj.io, count: 6}, {ref: Application.argoproj.io, path: .status.sync.status, equals: OutOfSync}]
  # No sync begins from here on, so each Application that is given a place keeps it.
  - name: hold
    edit: {ref: ApplicationSet/batches, merge: {spec: {template: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: "true"}}}}}}
  - name: held
    eventually:
      resources: [{ref: Application.argoproj.io, path: '.metadata.annotations["argocd.argoproj.io/skip-reconcile"]', equals: "true"}]
  - name: at-rest
    consistently:
      resources: [{ref: Application.argoproj.io, path: .operation == null, equals: true}]
  - name: raise
    edit: {ref: ApplicationSet/batches, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = 2'}
  - name: two
    eventually:
      resources: [&two {ref: ApplicationSet/batches, path: '[.status.applicationStatus[] | select(.status == "Pending")] | length', equals: 2}]
  - name: only-two
    consistently:
      resources: [*two]
variants:
  - name: number
    summary: Two of four are started.
  - name: percentage
    summary: A percentage is one of the step's Applications, not of the whole set's.
    steps:
      - {name: raise, edit: {ref: ApplicationSet/batches, jq: '.spec.strategy.rollingSync.steps[0].maxUpdate = "70%"'}}
