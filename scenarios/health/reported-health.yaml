apiVersion: argocd-conformance/v1
kind: Scenario
name: reported-health
summary: An object's health follows its status, which the steps write because the second cluster has no controllers.
labels: [health]
settings: {params: {controller.resource.health.persist: "true"}}
application:
  spec: {destination: {name: second}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - &service {apiVersion: v1, kind: Service, metadata: {name: service}, spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{port: 80}]}}
        - &ingress {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: ingress}, spec: {defaultBackend: {service: {name: service, port: {number: 80}}}}}
        - &claim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: claim}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}
        - &autoscaler {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: autoscaler}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}
        - &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: budget}, spec: {maxUnavailable: 1, selector: &selector {matchLabels: {app: api}}}}
        - &cronjob
          apiVersion: batch/v1
          kind: CronJob
          metadata: {name: cronjob}
          spec: &daily
            schedule: "0 0 * * *"
            jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: &containers [{name: main, image: "docker.io/library/busybox:1.36.1"}]}}}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: compare
    refresh: {}
  - name: judged
    eventually: {app: {health: Healthy}}
variants:
  - name: all-well
    summary: With the statuses that working controllers would write, the app is Healthy.
    control: true
    features: [health-service, health-ingress, health-claim, health-autoscaler, health-disruption-budget, health-cronjob]
    insert:
      installed:
        - {name: service, edit: {ref: Service/service, cluster: second, status: true, merge: &ip {status: {loadBalancer: {ingress: [{ip: 192.0.2.2}]}}}}}
        - {name: ingress, edit: {ref: Ingress/ingress, cluster: second, status: true, merge: *ip}}
        - {name: claim, edit: {ref: PersistentVolumeClaim/claim, cluster: second, status: true, merge: {status: {phase: Bound}}}}
        - {name: autoscaler, edit: {ref: HorizontalPodAutoscaler/autoscaler, cluster: second, status: true, merge: {status: {conditions: [{type: AbleToScale, status: "True", reason: ReadyForNewScale}]}}}}
        - name: budget
          edit:
            ref: PodDisruptionBudget/budget
            cluster: second
            status: true
            merge: {status: {conditions: [&allowed {type: DisruptionAllowed, status: "True", reason: SufficientPods, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
        - {name: cronjob, edit: {ref: CronJob/cronjob, cluster: second, status: true, merge: {status: {lastScheduleTime: "2020-01-02T00:00:00Z", lastSuccessfulTime: "2020-01-02T00:01:00Z"}}}}

  - name: service
    summary: Only a LoadBalancer waits for an address, and a host name is one.
    features: [health-service]
    steps:
      - name: install
        commit:
          manifests:
            - *service
            - {<<: *service, metadata: {name: named}}
            - {<<: *service, metadata: {name: internal}, spec: {ports: [{port: 80}]}}
            - {<<: *service, metadata: {name: on-nodes}, spec: {type: NodePort, ports: [{port: 80}]}}
            - {<<: *service, metadata: {name: alias}, spec: {type: ExternalName, externalName: elsewhere.invalid}}
      - name: judged
        eventually:
          resources:
            - &healths
              ref: Application
              path: "[.status.resources[] | {(.name): .health.status}] | add"
              equals: {service: Progressing, named: Healthy, internal: Healthy, on-nodes: Healthy, alias: Healthy}
    insert:
      installed:
        - {name: named, edit: {ref: Service/named, cluster: second, status: true, merge: &host {status: {loadBalancer: {ingress: [{hostname: balancer.invalid}]}}}}}

  - name: ingress
    summary: An Ingress waits for an address, and a host name is one.
    features: [health-ingress]
    steps:
      - name: install
        commit: {manifests: [*ingress, {<<: *ingress, metadata: {name: named}}]}
      - name: judged
        eventually: {resources: [{<<: *healths, equals: {ingress: Progressing, named: Healthy}}]}
    insert:
      installed:
        - {name: named, edit: {ref: Ingress/named, cluster: second, status: true, merge: *host}}

  - name: claim
    summary: A claim is Progressing while Pending, and Degraded when Lost.
    features: [health-claim]
    steps:
      - name: install
        commit: {manifests: [*claim, {<<: *claim, metadata: {name: lost}}]}
      - name: judged
        eventually: {resources: [{<<: *healths, equals: {claim: Progressing, lost: Degraded}}]}
    insert:
      installed:
        - {name: lost, edit: {ref: PersistentVolumeClaim/lost, cluster: second, status: true, merge: {status: {phase: Lost}}}}

  - name: autoscaler
    summary: An autoscaler is Progressing without conditions, Healthy at a limit, and Degraded if it cannot read or write the scale, or has no metric or selector.
    features: [health-autoscaler]
    steps:
      - name: install
        commit:
          manifests:
            - *autoscaler
            - {<<: *autoscaler, metadata: {name: limited}}
            - {<<: *autoscaler, apiVersion: autoscaling/v1, metadata: {name: older}}
            - {<<: *autoscaler, metadata: {name: unread}}
            - {<<: *autoscaler, metadata: {name: unwritten}}
            - {<<: *autoscaler, metadata: {name: no-metric}}
            - {<<: *autoscaler, metadata: {name: no-selector}}
      - name: judged
        eventually:
          resources:
            - <<: *healths
              equals: {autoscaler: Progressing, limited: Healthy, older: Healthy, unread: Degraded, unwritten: Degraded, no-metric: Degraded, no-selector: Degraded}
    insert:
      installed:
        - {name: limited, edit: {ref: HorizontalPodAutoscaler/limited, cluster: second, status: true, merge: &limited {status: {conditions: [{type: ScalingLimited, status: "True", reason: TooManyReplicas}]}}}}
        - {name: older, edit: {ref: HorizontalPodAutoscaler/older, cluster: second, status: true, merge: *limited}}
        - {name: unread, edit: {ref: HorizontalPodAutoscaler/unread, cluster: second, status: true, merge: {status: {conditions: [{type: AbleToScale, status: "False", reason: FailedGetScale}]}}}}
        - {name: unwritten, edit: {ref: HorizontalPodAutoscaler/unwritten, cluster: second, status: true, merge: {status: {conditions: [{type: AbleToScale, status: "False", reason: FailedUpdateScale}]}}}}
        - {name: no-metric, edit: {ref: HorizontalPodAutoscaler/no-metric, cluster: second, status: true, merge: {status: {conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric}]}}}}
        - {name: no-selector, edit: {ref: HorizontalPodAutoscaler/no-selector, cluster: second, status: true, merge: {status: {conditions: [{type: ScalingActive, status: "False", reason: InvalidSelector}]}}}}

  - name: disruption-budget
    summary: A budget is Progressing without conditions, Healthy even with too few pods, and Degraded if its controller fails.
    features: [health-disruption-budget]
    steps:
      - name: install
        commit: {manifests: [*budget, {<<: *budget, metadata: {name: too-few}}, {<<: *budget, metadata: {name: failed}}]}
      - name: judged
        eventually: {resources: [{<<: *healths, equals: {budget: Progressing, too-few: Healthy, failed: Degraded}}]}
    insert:
      installed:
        - {name: too-few, edit: {ref: PodDisruptionBudget/too-few, cluster: second, status: true, merge: {status: {conditions: [{<<: *allowed, status: "False", reason: InsufficientPods}]}}}}
        - {name: failed, edit: {ref: PodDisruptionBudget/failed, cluster: second, status: true, merge: {status: {conditions: [{<<: *allowed, status: "False", reason: SyncFailed}]}}}}

  - name: cronjob
    summary: A CronJob whose last run failed is Degraded, unless it is suspended or has never succeeded.
    features: [health-cronjob]
    steps:
      - name: install
        commit:
          manifests:
            - *cronjob
            - {<<: *cronjob, metadata: {name: suspended}, spec: {<<: *daily, suspend: true}}
            - {<<: *cronjob, metadata: {name: first-run}}
            - {<<: *cronjob, metadata: {name: failed}}
      - name: judged
        eventually: {resources: [{<<: *healths, equals: {cronjob: Healthy, suspended: Healthy, first-run: Healthy, failed: Degraded}}]}
    insert:
      installed:
        - {name: suspended, edit: {ref: CronJob/suspended, cluster: second, status: true, merge: &failed {status: {lastScheduleTime: "2020-01-02T00:00:00Z", lastSuccessfulTime: "2020-01-01T00:01:00Z"}}}}
        - {name: first-run, edit: {ref: CronJob/first-run, cluster: second, status: true, merge: {status: {lastScheduleTime: "2020-01-02T00:00:00Z"}}}}
        - {name: failed, edit: {ref: CronJob/failed, cluster: second, status: true, merge: *failed}}

  - name: running-cronjob
    summary: A CronJob is Progressing while its Job runs.
    features: [health-cronjob]
    steps:
      - name: install
        commit: {manifests: [*cronjob]}
      - name: judged
        eventually: {app: {health: Progressing}}
    insert:
      installed:
        - {name: running, edit: {ref: CronJob/cronjob, cluster: second, status: true, merge: *failed, jq: '.status.active = [{kind: "Job", name: "cronjob-1"}]'}}
    known:
      - cause: defect
        failsAt: judged
        matching: {app: {health: Healthy}}
        symptom: A CronJob with a running Job is Healthy, although the page on health says Progressing.
        advice: Watch the Jobs themselves, or configure a health check for CronJobs.
        link: https://github.com/argoproj/argo-cd/issues/24429

  - name: observed-generation
    summary: Workloads that want no pods are Progressing until their generation is observed, and again after each change.
    features: [health-observed-generation]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: daemonset}, spec: &pods {selector: *selector, template: {metadata: {labels: {app: api}}, spec: {containers: *containers}}}}
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: deployment}, spec: {<<: *pods, replicas: 0}}
            - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: replicaset}, spec: {<<: *pods, replicas: 0}}
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: statefulset}, spec: {<<: *pods, replicas: 0, serviceName: none}}
    insert:
      installed:
        - name: never-observed
          eventually: &unobserved
            app: {sync: Synced}
            resources: [{<<: *healths, equals: {daemonset: Progressing, deployment: Progressing, replicaset: Progressing, statefulset: Progressing}}]
        - {name: daemonset, edit: {ref: DaemonSet/daemonset, cluster: second, status: true, jq: &observe .status.observedGeneration = .metadata.generation}}
        - {name: deployment, edit: {ref: Deployment/deployment, cluster: second, status: true, jq: *observe}}
        - {name: replicaset, edit: {ref: ReplicaSet/replicaset, cluster: second, status: true, jq: *observe}}
        - {name: statefulset, edit: {ref: StatefulSet/statefulset, cluster: second, status: true, jq: *observe}}
      judged:
        - name: change
          commit:
            patch:
              - {ref: DaemonSet/daemonset, merge: &change {spec: {minReadySeconds: 1}}}
              - {ref: Deployment/deployment, merge: *change}
              - {ref: ReplicaSet/replicaset, merge: *change}
              - {ref: StatefulSet/statefulset, merge: *change}
        - name: behind
          eventually: *unobserved
  - name: all-but-one
    summary: Workloads that want three pods are Progressing with two that are updated or available, and Healthy with three.
    features: [health-deployment, health-statefulset, health-daemonset, health-replicaset]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: daemonset}, spec: *pods}
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: deployment}, spec: {<<: *pods, replicas: 3}}
            - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: replicaset}, spec: {<<: *pods, replicas: 3}}
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: statefulset}, spec: {<<: *pods, replicas: 3, serviceName: none}}
    insert:
      installed:
        - {name: daemonset, edit: &daemonset {ref: DaemonSet/daemonset, cluster: second, status: true, jq: *observe, merge: {status: {desiredNumberScheduled: 3, updatedNumberScheduled: 2, numberAvailable: 3}}}}
        - {name: deployment, edit: &deployment {<<: *daemonset, ref: Deployment/deployment, merge: {status: {replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2}}}}
        - {name: replicaset, edit: &replicaset {<<: *daemonset, ref: ReplicaSet/replicaset, merge: {status: {replicas: 3, readyReplicas: 3, availableReplicas: 2}}}}
        - {name: statefulset, edit: &statefulset {<<: *daemonset, ref: StatefulSet/statefulset, merge: {status: {replicas: 3, updatedReplicas: 2, readyReplicas: 3}}}}
        - {name: compare-updated, refresh: {}}
        - {name: two-updated, eventually: *unobserved}
        - {name: daemonset-updated, edit: {<<: *daemonset, merge: {status: {updatedNumberScheduled: 3, numberAvailable: 2}}}}
        - {name: deployment-updated, edit: {<<: *deployment, merge: {status: {replicas: 3, updatedReplicas: 3, readyReplicas: 3}}}}
        - {name: statefulset-updated, edit: {<<: *statefulset, merge: {status: {updatedReplicas: 3, readyReplicas: 2}}}}
        - {name: compare-available, refresh: {}}
        - {name: two-available, eventually: *unobserved}
        - {name: daemonset-available, edit: {<<: *daemonset, merge: {status: {numberAvailable: 3}}}}
        - {name: deployment-available, edit: {<<: *deployment, merge: {status: {availableReplicas: 3}}}}
        - {name: replicaset-available, edit: {<<: *replicaset, merge: {status: {availableReplicas: 3}}}}
        - {name: statefulset-available, edit: {<<: *statefulset, merge: {status: {readyReplicas: 3}}}}
