apiVersion: argocd-conformance/v1
kind: Scenario
name: custom-health
summary: Lua scripts in argocd-cm decide the health of the kinds that they are configured for.
labels: [health]
settings:
  params: {controller.resource.health.persist: "true"}
  config:
    resource.customizations.health.rbac.authorization.k8s.io_Role: &declared |
      return {status = obj.metadata.labels.health, message = "said by " .. obj.metadata.name}
    resource.customizations.health.Service: *declared
    resource.customizations.health.policy_PodDisruptionBudget: *declared
    resource.customizations.health.PersistentVolumeClaim: *declared
    resource.customizations.health.Pod: *declared
    resource.customizations.health.apps_DaemonSet: *declared
    resource.customizations.health.apps_Deployment: *declared
    resource.customizations.health.apps_StatefulSet: *declared
    resource.customizations.health.batch_Job: *declared
    resource.customizations.health.networking.k8s.io_Ingress: *declared
    resource.customizations.health.PodTemplate: &needs-library |
      return {status = "Suspended", message = string.upper(obj.metadata.name)}
    resource.customizations.useOpenLibs.PodTemplate: "true"
    resource.customizations.health.apps_ControllerRevision: *needs-library
    resource.customizations.useOpenLibs.apps_ControllerRevision: "true"
    resource.customizations.health.LimitRange: *needs-library
    resource.customizations.health.ResourceQuota: *needs-library
    resource.customizations.useOpenLibs.ResourceQuota: "false"
    resource.customizations.health.ReplicationController: |
      local found = {}
      for _, name in ipairs({"string", "math", "io", "debug", "coroutine"}) do
        if _G[name] ~= nil then table.insert(found, name) end
      end
      local os = require("os")
      if os.execute ~= nil or os.getenv ~= nil then table.insert(found, "os") end
      return {status = "Suspended", message = "libraries: [" .. table.concat(found, " ") .. "]"}
    resource.customizations.health.argoproj.io_Application: |
      if obj.status == nil or obj.status.health == nil or obj.status.health.status == nil then
        return {status = "Progressing"}
      end
      return {status = obj.status.health.status}
    resource.customizations: |
      "*.authorization.k8s.io/*":
        health.lua: return {status = "Suspended"}
      auto*ing/HorizontalPodAutoscaler:
        health.lua: return {status = "Suspended"}
      scheduling.k8s.io/*:
        health.lua: return {status = "Progressing"}
      networking.k8s.io/Network*:
        health.lua: return {status = "Degraded"}
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: account, labels: {health: Degraded}}}
        - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: replicaset, labels: {health: Degraded}}, spec: {replicas: 0, selector: {matchLabels: {app: none}}, template: &template {metadata: {labels: {app: none}}, spec: {containers: [{name: main, image: "docker.io/library/busybox:1.36.1"}]}}}}
  - name: judged
    eventually:
      app: {sync: Synced, operation: Succeeded, health: Healthy}
      resources:
        - &healths
          ref: Application
          path: "[.status.resources[] | {(.name): (.health.status // \"none\")}] | add"
          equals: {settings: none, account: none, replicaset: Healthy}
variants:
  - name: other-kinds
    summary: Kinds that no script is configured for keep their own check, or have no health, and do not worsen the app's.
    control: true
    features: [health-custom-check, health-custom-wildcard, health-custom-overrides-built-in, health-worst-wins]

  - name: per-kind
    summary: A script sees the object and gives its status and message, and a status that does not exist becomes Unknown.
    features: [health-custom-check]
    steps:
      - name: install
        commit:
          manifests:
            - &healthy {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: healthy, labels: {health: Healthy}}}
            - &suspended {<<: *healthy, metadata: {name: suspended, labels: {health: Suspended}}}
            - &progressing {<<: *healthy, metadata: {name: progressing, labels: {health: Progressing}}}
            - &degraded {<<: *healthy, metadata: {name: degraded, labels: {health: Degraded}}}
            - {<<: *healthy, metadata: {name: invalid, labels: {health: Splendid}}}
      - name: judged
        eventually:
          resources:
            - {<<: *healths, equals: {healthy: Healthy, suspended: Suspended, progressing: Progressing, degraded: Degraded, invalid: Unknown}}
            - {ref: Application, path: '.status.resources[] | select(.name == "degraded") | .health.message', equals: said by degraded}

  - name: holds-a-wave
    summary: A sync waits for a script's verdict before it starts the next wave.
    features: [health-custom-check]
    steps:
      - name: install
        commit:
          fixture: settings
          manifests: [*degraded]
          patch: {ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-wave: "1"}}}}
      - name: judged
        eventually:
          app: {operation: Failed}
          resources: [{ref: Role/degraded}, {ref: ConfigMap/settings, absent: true}]

  - name: decides-a-hook
    summary: A script's verdict also says whether a hook still runs or has succeeded.
    features: [health-custom-check, hook-presync]
    steps:
      - name: install
        commit:
          fixture: settings
          manifests: [*progressing]
          patch: {ref: Role/progressing, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PreSync}}}}
      - {name: judged, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}]}}
    insert:
      install:
        - {name: started, eventually: {resources: [{ref: Role/progressing}]}}
        - {name: held, consistently: {app: {operation: Running}, resources: [{ref: ConfigMap/settings, absent: true}]}}
        - {name: finish, edit: {ref: Role/progressing, merge: {metadata: {labels: {health: Healthy}}}}}
  - name: decides-a-delete-hook
    summary: It also says whether a PostDelete hook still runs.
    features: [health-custom-check, hook-postdelete]
    # The Role is deployed as an ordinary object first, for the reason that delete-hooks-hold gives.
    steps:
      - {name: install, commit: {fixture: settings, manifests: [*progressing]}}
      - {name: judged, eventually: {resources: [{ref: Application, absent: true}]}}
    insert:
      install:
        - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: make-it-a-hook, edit: &delete-hook {ref: Role/progressing, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostDelete}}}}}
        - {name: in-git-too, commit: {patch: *delete-hook}}
        - {name: hooked, eventually: {resources: [{ref: Application, path: '.metadata.finalizers // [] | any(test("^post-delete-finalizer"))', equals: true}]}}
        - {name: delete-app, deleteApp: {}}
        - {name: held, consistently: {resources: [{ref: Application}]}}
        - {name: finish, edit: {ref: Role/progressing, merge: {metadata: {labels: {health: Healthy}}}}}
  - name: wildcard
    summary: A pattern may stand in the group or the kind, and yields to a script for the very kind.
    features: [health-custom-wildcard]
    steps:
      - name: install
        commit:
          manifests:
            - *healthy
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: by-group}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: healthy}}
            - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: by-kind}, spec: {podSelector: {matchLabels: {app: none}}}}
            - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: health-of-any-kind}, value: 1}
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {healthy: Healthy, by-group: Suspended, by-kind: Degraded, health-of-any-kind: Progressing}}]

  - name: overrides-built-in
    summary: A script replaces both a check that is written in Go and one that is shipped in Lua.
    features: [health-custom-overrides-built-in]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: Service, metadata: {name: in-go, labels: {health: Degraded}}, spec: {clusterIP: None}}
            - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: in-lua, labels: {health: Suspended}}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: none}}}}
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {in-go: Degraded, in-lua: Suspended}}]

  - name: overrides-workloads
    summary: Scripts replace the checks of workloads, claims, Ingresses and autoscalers too, even under a pattern.
    features: [health-custom-overrides-built-in]
    # The second cluster has no controllers, so each of these would be Progressing.
    application: {spec: {destination: {name: second}}}
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: ServiceAccount, metadata: &own {name: own, labels: {health: Suspended}}}
            - {apiVersion: v1, kind: Pod, metadata: *own, spec: &once {serviceAccountName: own, restartPolicy: Never, containers: [{name: main, image: "docker.io/library/busybox:1.36.1"}]}}
            - {apiVersion: batch/v1, kind: Job, metadata: *own, spec: {template: {spec: *once}}}
            - {apiVersion: apps/v1, kind: DaemonSet, metadata: *own, spec: &pods {selector: {matchLabels: {app: none}}, template: *template}}
            - {apiVersion: apps/v1, kind: Deployment, metadata: *own, spec: *pods}
            - {apiVersion: apps/v1, kind: StatefulSet, metadata: *own, spec: {<<: *pods, serviceName: none}}
            - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *own, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}
            - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: *own, spec: {defaultBackend: {service: {name: none, port: {number: 80}}}}}
            - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: *own, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: own}}}
      - name: judged
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Application, path: '.status.resources[] | select(.kind != "ServiceAccount") | .health.status', equals: Suspended}]

  - name: open-libs
    summary: With useOpenLibs, a script can call the string library.
    features: [health-custom-open-libs]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: PodTemplate, metadata: {name: allowed}, template: *template}
            - {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: allowed}, revision: 1, data: {}}
      - name: judged
        eventually:
          app: {health: Suspended}
          resources: [{ref: Application, path: ".status.resources[].health.message", equals: ALLOWED}]

  - name: closed-libs
    summary: Without it the same script fails, which makes the app's health Unknown and is reported.
    control: true
    features: [health-custom-open-libs]
    steps:
      - name: install
        commit: {manifests: [{apiVersion: v1, kind: LimitRange, metadata: {name: not-allowed}, spec: {limits: [{type: Container, min: {cpu: 1m}}]}}]}
      - name: judged
        eventually: {app: {health: Unknown, condition: ComparisonError, message: upper}}

  - name: libs-refused
    summary: So it does with useOpenLibs false.
    control: true
    features: [health-custom-open-libs]
    steps:
      - {name: install, commit: {manifests: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: refused}}]}}
      - {name: judged, eventually: {app: {health: Unknown, condition: ComparisonError, message: upper}}}

  - name: no-other-libs
    summary: By default a script has none of the other standard libraries either, and only the harmless part of os.
    control: true
    features: [health-custom-open-libs]
    steps:
      - {name: install, commit: {manifests: [{apiVersion: v1, kind: ReplicationController, metadata: {name: closed}, spec: {replicas: 0, template: *template}}]}}
      - {name: judged, eventually: {resources: [{ref: Application, path: ".status.resources[].health.message", equals: "libraries: []"}]}}
  - name: worst-wins
    summary: Each object that is worse than those before it gives the app its health.
    features: [health-worst-wins]
    steps:
      - name: install
        commit: {manifests: [*healthy, *suspended]}
      - name: judged
        eventually: {app: {sync: Synced, health: Suspended}}
    insert:
      judged:
        - {name: add-progressing, commit: {manifests: [*progressing]}}
        - {name: progressing, eventually: {app: {sync: Synced, health: Progressing}}}
        - {name: add-missing, commit: {manifests: [{<<: *healthy, metadata: {name: missing, labels: {health: Missing}}}]}}
        - {name: missing, eventually: {app: {sync: Synced, health: Missing}}}
        - {name: add-degraded, commit: {manifests: [*degraded]}}
        - {name: degraded, eventually: {app: {sync: Synced, health: Degraded}}}
        - {name: add-unknown, commit: {manifests: [{<<: *healthy, metadata: {name: unknown, labels: {health: Unknown}}}]}}
        - {name: unknown, eventually: {app: {sync: Synced, health: Unknown}}}

  - name: child-app
    summary: With a script for Applications, a parent is as unhealthy as its child, unless the child is Missing.
    features: [health-child-app-check]
    application: {spec: {source: {path: parent}}}
    steps:
      - name: install
        commit:
          into: child
          manifests: [*degraded]
      - name: judged
        eventually:
          app: {sync: Synced, operation: Succeeded, health: Healthy}
          resources: [{<<: *healths, equals: {counted-child: Missing}}]
    insert:
      install:
        - name: add-parent
          commit:
            into: parent
            manifests: [{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: counted-child}, spec: {source: {path: child}}}]
      judged:
        - {name: sync-child, app: counted-child, sync: {}}
        - {name: parent-degraded, eventually: {app: {health: Degraded}}}
        - {name: recover, edit: {ref: Role/degraded, merge: {metadata: {labels: {health: Progressing}}}}}
        - {name: parent-progressing, eventually: {app: {health: Progressing}}}
