apiVersion: argocd-conformance/v1
kind: Scenario
name: default-diff
summary: The default diff compares what Git sets or has set, and nothing else.
labels: [diffing]
features: [three-way-diff]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: edited}, data: &data {size: small, colour: red}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: stripped}, data: *data}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: deleted}, data: *data}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: shrunk}, data: *data}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: retired}, data: *data}
        # The API server fills in defaults here, and spells the quantities otherwise.
        - {apiVersion: v1, kind: Service, metadata: {name: defaulted}, spec: {clusterIP: None, ports: [{port: 80}]}}
        - {apiVersion: v1, kind: ResourceQuota, metadata: {name: respelt}, spec: {hard: {cpu: 0.5, memory: 1024Mi}}}
  - name: sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: edit
    edit: {ref: ConfigMap/edited, merge: {data: {size: large}}}
  - name: compared
    eventually: {app: {sync: Synced}}
variants:
  - name: additions
    summary: Defaults, other spellings of a quantity and fields that others add are not drift.
    control: true
    steps:
      - name: edit
        edit: {ref: ConfigMap/edited, merge: {metadata: {labels: {team: shop}, annotations: {note: added}}, data: {shape: round}}}
  - name: differences
    summary: A changed field, and a field or an object that is gone from either side, are all drift.
    insert:
      edit:
        - name: strip
          edit: {ref: ConfigMap/stripped, merge: {data: {colour: null}}}
        - name: delete
          delete: {ref: ConfigMap/deleted}
        - name: shrink
          commit: {patch: {ref: ConfigMap/shrunk, merge: {data: {colour: null}}}, remove: ConfigMap/retired}
    steps:
      - name: compared
        eventually:
          app: {sync: OutOfSync}
          resources:
            - {ref: Application, path: &drifted '[.status.resources[] | select(.status != "Synced") | .name] | sort', equals: [deleted, edited, retired, shrunk, stripped]}
  - name: no-last-applied
    summary: Without the last applied configuration a changed field is still seen, but not one that left Git.
    insert:
      edit:
        - name: forget-edited
          edit: {ref: ConfigMap/edited, merge: &forget {metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: null}}}}
        - name: forget-shrunk
          edit: {ref: ConfigMap/shrunk, merge: *forget}
        - name: shrink
          commit: {patch: {ref: ConfigMap/shrunk, merge: {data: {colour: null}}}}
    steps:
      - name: compared
        eventually: {resources: [{ref: Application, path: *drifted, equals: [edited]}]}
  - name: unknown-field
    summary: A field that Kubernetes does not know is drift.
    steps:
      - name: edit
        commit: {patch: {ref: Service/defaulted, merge: {spec: {colour: red}}}}
      - name: compared
        eventually: {resources: [{ref: Application, path: *drifted, equals: [defaulted]}]}
    insert:
      compared:
        - {name: sync-again, sync: {options: [Validate=false]}}
        - {name: still-drift, eventually: {app: {sync: OutOfSync, operation: Succeeded}}}
  - name: mutated
    summary: A field of Git's that a webhook alters is drift straight after a sync.
    steps:
      - {name: edit, webhook: {kind: ConfigMap, merge: {data: {size: large}}}}
      - {name: compared, eventually: {app: {sync: OutOfSync, operation: Succeeded}, resources: [{ref: ConfigMap/edited, path: .data.size, equals: large}]}}
    insert:
      edit:
        - {name: resize, commit: {patch: {ref: ConfigMap/edited, merge: {data: {size: medium}}}}}
        - {name: sync-again, sync: {}}
  - name: reordered
    summary: The same metrics of an autoscaler in another order are drift.
    steps:
      - name: install
        commit:
          manifests:
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
              metadata: {name: edited}
              spec:
                scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: none}
                maxReplicas: 2
                metrics:
                  - {type: Resource, resource: {name: memory, target: &half {type: Utilization, averageUtilization: 50}}}
                  - {type: Resource, resource: {name: cpu, target: *half}}
      - {name: edit, edit: {ref: HorizontalPodAutoscaler/edited, jq: .spec.metrics |= reverse}}
      - {name: compared, eventually: {app: {sync: OutOfSync}}}
  - name: older-version
    summary: An object that Git has in another version than the cluster prefers is compared in Git's version.
    steps:
      - name: install
        commit:
          manifests:
            - apiVersion: autoscaling/v1
              kind: HorizontalPodAutoscaler
              metadata: {name: edited}
              spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: none}, maxReplicas: 2, targetCPUUtilizationPercentage: 50}
      - name: edit
        edit: {ref: HorizontalPodAutoscaler/edited, jq: '.spec.metrics[0].resource.target.averageUtilization = 70'}
      - {name: compared, eventually: {app: {sync: OutOfSync}}}
