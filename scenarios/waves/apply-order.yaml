apiVersion: argocd-conformance/v1
kind: Scenario
name: apply-order
summary: A sync applies objects by phase, then by wave, then by kind, then by name.
labels: [waves]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {argocd.argoproj.io/sync-wave: "10"}}}
        - {apiVersion: v1, kind: Secret, metadata: {name: b, annotations: {argocd.argoproj.io/sync-wave: "2"}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: d}}
        - {apiVersion: v1, kind: Service, metadata: {name: e, annotations: {argocd.argoproj.io/sync-wave: "-1"}}, spec: {clusterIP: None}}
  - name: manual-sync
    sync: {}
  - name: outcome
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      order: [{ref: Service/e}, {ref: Role/d}, {ref: ConfigMap/c}, {ref: Secret/b}, {ref: ServiceAccount/a}]
variants:
  - name: by-wave
    summary: Waves go by their number, a negative one first, and an object without one is between -1 and 1.
    features: [sync-waves]
  - name: on-update
    summary: Changes to objects that exist go by wave too, and the wave is the one in Git, not the live one.
    features: [sync-waves]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
            - {apiVersion: v1, kind: Secret, metadata: {name: b}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
      - {name: outcome, eventually: {app: *synced}}
    insert:
      outcome:
        - name: change
          commit:
            patch:
              - {ref: ServiceAccount/a, merge: {metadata: {labels: {release: two}, annotations: {argocd.argoproj.io/sync-wave: "5"}}}}
              - {ref: Secret/b, merge: {metadata: {labels: {release: two}}}}
              - {ref: ConfigMap/c, merge: {metadata: {labels: {release: two}, annotations: {argocd.argoproj.io/sync-wave: "-1"}}}}
        - {name: second-sync, sync: {}}
        - name: updated
          eventually:
            app: *synced
            order:
              - {ref: ConfigMap/c, path: .metadata.labels.release, equals: two}
              - {ref: Secret/b, path: .metadata.labels.release, equals: two}
              - {ref: ServiceAccount/a, path: .metadata.labels.release, equals: two}
  - name: phase-before-wave
    summary: The phase counts for more than the wave, and waves order the hooks of one phase.
    features: [sync-waves]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {argocd.argoproj.io/hook: PostSync, argocd.argoproj.io/sync-wave: "-9"}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: b, annotations: {argocd.argoproj.io/sync-wave: "-5"}}}
            - {apiVersion: v1, kind: Secret, metadata: {name: c, annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/sync-wave: "1"}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: d, annotations: {argocd.argoproj.io/hook: PreSync}}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: e, annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/sync-wave: "-1"}}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: f, annotations: {argocd.argoproj.io/hook: Sync, argocd.argoproj.io/sync-wave: "-6"}}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: g, annotations: {argocd.argoproj.io/hook: PostSync, argocd.argoproj.io/sync-wave: "-10"}}}
      - name: outcome
        eventually:
          app: *synced
          order: [{ref: Role/e}, {ref: ConfigMap/d}, {ref: Secret/c}, {ref: Role/f}, {ref: ConfigMap/b}, {ref: Role/g}, {ref: ConfigMap/a}]
  - name: by-helm-weight
    summary: Helm hooks go by their weight, which is 0 by default.
    features: [helm-hook-weight]
    steps:
      - name: install
        commit:
          fixture: settings
          manifests:
            - {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "1"}}}
            - {apiVersion: v1, kind: Secret, metadata: {name: b, annotations: {helm.sh/hook: pre-install}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}}}
            - {apiVersion: v1, kind: ServiceAccount, metadata: {name: d, annotations: {helm.sh/hook: post-upgrade, helm.sh/hook-weight: "10"}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: e, annotations: {helm.sh/hook: post-install, helm.sh/hook-weight: "2"}}}
      - name: outcome
        eventually:
          app: *synced
          order: [{ref: ConfigMap/c}, {ref: Secret/b}, {ref: ServiceAccount/a}, {ref: ConfigMap/e}, {ref: ServiceAccount/d}]
  - name: by-kind-and-name
    summary: A namespace comes first, then the well-known kinds, and last all others, by name.
    features: [order-within-wave]
    steps:
      # Neighbours of one kind are applied at the same time, so names show only between kinds of equal rank.
      - name: install
        commit:
          manifests:
            - {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: c}, revision: 1, data: {}}
            - {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: a}, revision: 1, data: {}}
            - {apiVersion: v1, kind: PodTemplate, metadata: {name: b}, template: {spec: {containers: [{name: idle, image: "docker.io/library/busybox:1.36.1"}]}}}
            - {apiVersion: v1, kind: Service, metadata: {name: d}, spec: {clusterIP: None}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: e}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: f}}
            - {apiVersion: v1, kind: Secret, metadata: {name: g}}
            - {apiVersion: v1, kind: ServiceAccount, metadata: {name: h}}
            - {apiVersion: v1, kind: Namespace, metadata: {name: ordered-by-kind}}
      - name: outcome
        eventually:
          app: *synced
          order:
            - {ref: Namespace/ordered-by-kind}
            - {ref: ServiceAccount/h}
            - {ref: Secret/g}
            - {ref: ConfigMap/f}
            - {ref: Role/e}
            - {ref: Service/d}
            - {ref: ControllerRevision/a}
            - {ref: PodTemplate/b}
            - {ref: ControllerRevision/c}
  - name: workloads-by-kind
    summary: Policies, storage and roles come before workloads, and a kind without a rank after them all.
    features: [order-within-wave]
    # The second cluster has no controllers, so no pod starts.
    application: {spec: {destination: {name: second}}}
    steps:
      - name: install
        commit:
          manifests:
            - apiVersion: apiextensions.k8s.io/v1
              kind: CustomResourceDefinition
              metadata: {name: abacuses.order.example.com}
              spec:
                group: order.example.com
                scope: Namespaced
                names: {kind: Abacus, plural: abacuses}
                versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
            - {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: a}, revision: 1, data: {}}
            - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: b}, spec: {defaultBackend: {service: {name: none, port: {number: 80}}}}}
            - apiVersion: batch/v1
              kind: CronJob
              metadata: {name: c}
              spec:
                schedule: "0 0 * * *"
                jobTemplate: {spec: &once {template: {spec: {restartPolicy: Never, containers: &idle [{name: idle, image: "docker.io/library/busybox:1.36.1"}]}}}}
            - {apiVersion: batch/v1, kind: Job, metadata: {name: d}, spec: *once}
            - {apiVersion: apps/v1, kind: Deployment, metadata: {name: f}, spec: &pods {selector: &none {matchLabels: {app: none}}, template: {metadata: {labels: {app: none}}, spec: {containers: *idle}}}}
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: e}, spec: {<<: *pods, serviceName: none}}
            - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: g}, spec: *pods}
            - {apiVersion: v1, kind: Service, metadata: {name: h}, spec: {clusterIP: None}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: i}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: j}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: j}}
            - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: k}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: l}}
            - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: m}, spec: {podSelector: *none}}
      - name: outcome
        eventually:
          app: *synced
          resources:
            - ref: Application
              path: "[.status.operationState.syncResult.resources[].kind]"
              equals: [NetworkPolicy, ConfigMap, PersistentVolumeClaim, CustomResourceDefinition, Role, RoleBinding, Service, DaemonSet, Deployment, StatefulSet, Job, CronJob, Ingress, ControllerRevision]
  - name: wave-wins
    summary: A wave counts for more than a kind, a name or a Helm weight.
    features: [order-within-wave, helm-hook-weight]
    control: true
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {argocd.argoproj.io/sync-wave: "1", helm.sh/hook-weight: "-1"}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
      - name: outcome
        eventually:
          app: *synced
          order: [{ref: ConfigMap/b}, {ref: Secret/a}]
