apiVersion: argocd-conformance/v1
kind: Scenario
name: workload-health
summary: The health of each workload follows what its real controller reports.
labels: [health]
settings: {params: {controller.resource.health.persist: "true"}}
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: deployment}
          spec: &deployment
            selector: {matchLabels: {app: deployment}}
            template:
              metadata: {labels: {app: deployment}}
              spec: &runs
                terminationGracePeriodSeconds: 0
                automountServiceAccountToken: false
                containers: [&sleeps {name: main, image: "docker.io/library/busybox:1.36.1", command: [sleep, "86400"], resources: {requests: {cpu: 1m}}}]
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: statefulset}
          spec: &statefulset
            serviceName: none
            selector: {matchLabels: {app: statefulset}}
            template: {metadata: {labels: {app: statefulset}}, spec: *runs}
        - apiVersion: apps/v1
          kind: DaemonSet
          metadata: {name: daemonset}
          spec: &daemonset
            selector: {matchLabels: {app: daemonset}}
            template: {metadata: {labels: {app: daemonset}}, spec: *runs}
        - apiVersion: apps/v1
          kind: ReplicaSet
          metadata: {name: replicaset}
          spec: &replicaset
            selector: {matchLabels: {app: replicaset}}
            template: {metadata: {labels: {app: replicaset}}, spec: *runs}
        - {apiVersion: v1, kind: Pod, metadata: {name: pod}, spec: *runs}
        - apiVersion: batch/v1
          kind: Job
          metadata: {name: job}
          spec: {template: {spec: &succeeds {<<: *runs, restartPolicy: Never, containers: [{<<: *sleeps, command: ["true"]}]}}}
  - name: settled
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: compare
    refresh: {}
  - name: judged
    eventually:
      app: {health: Healthy}
      resources:
        - &healths
          ref: Application
          path: "[.status.resources[] | {(.name): .health.status}] | add"
          equals: {deployment: Healthy, statefulset: Healthy, daemonset: Healthy, replicaset: Healthy, pod: Healthy, job: Healthy}
variants:
  - name: all-well
    summary: Workloads that have come up or completed are Healthy.
    control: true
    features: [health-deployment, health-statefulset, health-daemonset, health-replicaset, health-observed-generation, health-pod, health-job]

  - name: deployment
    summary: A Deployment is Progressing while pods are uncreated, unavailable or old, Degraded when overdue, and Suspended when paused.
    features: [health-deployment]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: paused}, spec: {<<: *deployment, paused: true}}
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: uncreated}, spec: *deployment}
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: unavailable}, spec: *deployment}
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: overdue}, spec: {<<: *deployment, progressDeadlineSeconds: 1}}
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: old-pod-left}, spec: *deployment}
          patch:
            - {ref: Deployment/uncreated, merge: &refused {spec: {template: {spec: {serviceAccountName: no-such-account}}}}}
            - {ref: Deployment/unavailable, merge: &gated {spec: {template: {spec: {schedulingGates: [{name: example.com/held}]}}}}}
            - {ref: Deployment/overdue, merge: *gated}
            - {ref: Deployment/uncreated, jq: &own-pods ".spec.selector.matchLabels.app = .metadata.name | .spec.template.metadata.labels.app = .metadata.name"}
            - {ref: Deployment/unavailable, jq: *own-pods}
            - {ref: Deployment/overdue, jq: *own-pods}
            - {ref: Deployment/old-pod-left, jq: *own-pods}
      - name: settled
        eventually:
          resources:
            - {ref: Deployment/uncreated, path: .status.unavailableReplicas, equals: 1}
            - {ref: Deployment/unavailable, path: .status.updatedReplicas, equals: 1}
            - {ref: Deployment/old-pod-left, path: .status.replicas, equals: 2}
      - name: judged
        eventually:
          resources:
            - <<: *healths
              equals: {paused: Suspended, uncreated: Progressing, unavailable: Progressing, overdue: Degraded, old-pod-left: Progressing}
    insert:
      install:
        - name: installed
          eventually: {app: {operation: Succeeded}, resources: [{ref: Deployment/old-pod-left, path: .status.availableReplicas, equals: 1}]}
        - name: roll-out
          commit: {patch: {ref: Deployment/old-pod-left, merge: *gated}}

  - name: statefulset
    summary: A StatefulSet is Progressing while a pod is not ready or not updated, unless a partition or OnDelete keeps it old.
    features: [health-statefulset]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: unready}, spec: *statefulset}
            # A pod that is ready but not yet available holds the update back.
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: not-updated}, spec: {<<: *statefulset, minReadySeconds: 3600}}
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: old-revision}, spec: {<<: *statefulset, minReadySeconds: 3600, updateStrategy: {type: RollingUpdate}}}
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: partitioned}, spec: {<<: *statefulset, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}}}
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: on-delete}, spec: {<<: *statefulset, updateStrategy: {type: OnDelete}}}
          patch:
            - {ref: StatefulSet/unready, merge: *gated}
            - {ref: StatefulSet/not-updated, jq: *own-pods}
            - {ref: StatefulSet/old-revision, jq: *own-pods}
            - {ref: StatefulSet/partitioned, jq: *own-pods}
            - {ref: StatefulSet/on-delete, jq: *own-pods}
      - name: settled
        eventually:
          app: {sync: Synced}
          resources: [{ref: StatefulSet, path: .status.replicas, equals: 1}]
      - name: judged
        eventually:
          resources:
            - <<: *healths
              equals: {unready: Progressing, not-updated: Progressing, old-revision: Progressing, partitioned: Healthy, on-delete: Healthy}
    insert:
      install:
        - name: installed
          eventually: {app: {operation: Succeeded}, resources: [{ref: StatefulSet, path: .status.replicas, equals: 1}]}
        - name: roll-out
          commit:
            patch:
              - {ref: StatefulSet/not-updated, merge: *gated}
              - {ref: StatefulSet/old-revision, merge: *gated}
              - {ref: StatefulSet/partitioned, merge: *gated}
              - {ref: StatefulSet/on-delete, merge: *gated}

  - name: daemonset
    summary: A DaemonSet is Progressing while a pod is unavailable or not updated, unless OnDelete keeps it old.
    features: [health-daemonset]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: unavailable}, spec: *daemonset}
            - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: not-updated}, spec: {<<: *daemonset, updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}}
            - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: on-delete}, spec: {<<: *daemonset, updateStrategy: {type: OnDelete}}}
          patch:
            - {ref: DaemonSet/unavailable, merge: *gated}
            - {ref: DaemonSet/not-updated, jq: *own-pods}
            - {ref: DaemonSet/on-delete, jq: *own-pods}
      - name: settled
        eventually:
          app: {sync: Synced}
          resources: [{ref: DaemonSet, path: .status.currentNumberScheduled, atLeast: 1}]
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {unavailable: Progressing, not-updated: Progressing, on-delete: Healthy}}]
    insert:
      install:
        - name: installed
          eventually:
            app: {operation: Succeeded}
            resources:
              - {ref: DaemonSet/not-updated, path: .status.numberAvailable, atLeast: 1}
              - {ref: DaemonSet/on-delete, path: .status.numberAvailable, atLeast: 1}
        - name: roll-out
          commit: {patch: [{ref: DaemonSet/not-updated, merge: *gated}, {ref: DaemonSet/on-delete, merge: *gated}]}

  - name: replicaset
    summary: A ReplicaSet is Progressing while a pod is unavailable, and Degraded if its pods are refused.
    features: [health-replicaset]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: unavailable}, spec: *replicaset}
            - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: refused}, spec: *replicaset}
          patch: [{ref: ReplicaSet/unavailable, merge: *gated}, {ref: ReplicaSet/refused, merge: *refused, jq: *own-pods}]
      - name: settled
        eventually: {resources: [{ref: ReplicaSet/unavailable, path: .status.replicas, equals: 1}]}
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {unavailable: Progressing, refused: Degraded}}]

  - name: pod
    summary: A Pod is Progressing while pending or on its way to an end, Healthy if it succeeded, and Degraded if it failed or keeps crashing.
    features: [health-pod]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: Pod, metadata: {name: pending}, spec: {<<: *runs, schedulingGates: [{name: example.com/held}]}}
            - {apiVersion: v1, kind: Pod, metadata: {name: never, annotations: &long {argocd-conformance/run-for: 24h}}, spec: &lasts {<<: *runs, restartPolicy: Never}}
            - {apiVersion: v1, kind: Pod, metadata: {name: on-failure, annotations: *long}, spec: {<<: *runs, restartPolicy: OnFailure}}
            - {apiVersion: v1, kind: Pod, metadata: {name: succeeded}, spec: *succeeds}
            - apiVersion: v1
              kind: Pod
              metadata: {name: failed, annotations: &exit-1 {argocd-conformance/exit-code: "1"}}
              spec: &fails {<<: *runs, restartPolicy: Never, containers: [{<<: *sleeps, command: ["false"]}]}
            - {apiVersion: v1, kind: Pod, metadata: {name: crashing, annotations: *exit-1}, spec: {<<: *fails, restartPolicy: Always}}
            - {apiVersion: v1, kind: Pod, metadata: {name: retrying, annotations: *exit-1}, spec: {<<: *fails, restartPolicy: OnFailure}}
      - name: settled
        eventually:
          resources:
            - {ref: Pod/never, path: .status.phase, equals: Running}
            - {ref: Pod/on-failure, path: .status.phase, equals: Running}
            - {ref: Pod/retrying, path: ".status.containerStatuses[0].restartCount", atLeast: 1}
      - name: judged
        eventually:
          resources:
            - <<: *healths
              equals: {pending: Progressing, never: Progressing, on-failure: Progressing, retrying: Progressing, succeeded: Healthy, failed: Degraded, crashing: Degraded}

  - name: job
    summary: A Job is Progressing while it runs, Suspended when suspended, and Degraded if it failed.
    features: [health-job]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: batch/v1, kind: Job, metadata: {name: running}, spec: &long-job {template: {metadata: {annotations: *long}, spec: *lasts}}}
            - &suspended {apiVersion: batch/v1, kind: Job, metadata: {name: suspended}, spec: {<<: *long-job, suspend: true}}
            - {apiVersion: batch/v1, kind: Job, metadata: {name: failed}, spec: {backoffLimit: 0, template: {metadata: {annotations: *exit-1}, spec: *fails}}}
      - name: settled
        eventually: {resources: [{ref: Job/running, path: .status.active, equals: 1}]}
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {running: Progressing, suspended: Suspended, failed: Degraded}}]

  - name: resumed-job
    summary: A suspended Job makes its app Suspended, and is Progressing once it is resumed.
    features: [health-job]
    steps:
      - name: install
        commit: {manifests: [*suspended]}
      - name: settled
        eventually: {resources: [{ref: Job/suspended, path: .status.active, equals: 1}]}
      - name: judged
        eventually: {app: {sync: Synced, health: Progressing}}
    insert:
      install:
        - name: app-suspended
          eventually: {app: {sync: Synced, health: Suspended}}
        - name: resume
          commit: {patch: {ref: Job/suspended, merge: {spec: {suspend: false}}}}
    known:
      - cause: defect
        failsAt: judged
        matching: {app: {sync: Synced, health: Healthy}}
        symptom: A Job that has ever been suspended counts as complete, so it is Healthy while it still runs.
        advice: Do not let a wave or a hook wait for a Job that starts suspended, or configure a health check for Jobs.
