apiVersion: argocd-conformance/v1
kind: Scenario
name: app-health
summary: An app's health comes from the objects in its source, except for hooks and those that opt out.
labels: [health]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: never-bound}
          spec: {storageClassName: no-such-class, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
  - name: manual-sync
    sync: {}
  - name: judged
    eventually: {app: {sync: Synced, operation: Succeeded, health: Progressing}}
variants:
  - name: counted
    summary: An ordinary object that exists gives the app its health.
    control: true
    features: [health-ignores-hooks, health-ignore-annotation, health-not-inherited, health-missing, health-missing-only-if-all]
    insert:
      judged:
        - name: annotate-false
          edit: {ref: PersistentVolumeClaim/never-bound, merge: {metadata: {annotations: {argocd.argoproj.io/ignore-healthcheck: "false"}}}}
        - name: compare
          refresh: {}
        - name: still-counted
          eventually: {app: {sync: Synced, health: Progressing}}

  - name: ignored
    summary: An object with ignore-healthcheck leaves the app Healthy.
    features: [health-ignore-annotation]
    patches:
      install: [{ref: PersistentVolumeClaim/never-bound, merge: {metadata: {annotations: {argocd.argoproj.io/ignore-healthcheck: "true"}}}}]
    steps:
      - name: judged
        eventually:
          app: {sync: Synced, operation: Succeeded, health: Healthy}
          resources: [&pending {ref: PersistentVolumeClaim/never-bound, path: .status.phase, equals: Pending}]

  - name: others-counted
    summary: The annotation hides a Deployment's health too, but not that of the objects before and after it.
    features: [health-ignore-annotation]
    insert:
      install:
        - name: add-deployment
          commit:
            fixture: api
            patch: {ref: Deployment/api, merge: {metadata: {annotations: {argocd.argoproj.io/ignore-healthcheck: "true"}}, spec: {paused: true}}}
      judged:
        - {name: ignore-claim, commit: {patch: {ref: PersistentVolumeClaim/never-bound, merge: {metadata: {annotations: {argocd.argoproj.io/ignore-healthcheck: "true"}}}}}}
        - {name: sync-claim, sync: {}}
        - {name: healthy, eventually: {app: {sync: Synced, operation: Succeeded, health: Healthy}}}
        - {name: count-deployment, commit: {patch: {ref: Deployment/api, merge: {metadata: {annotations: {argocd.argoproj.io/ignore-healthcheck: null}}}}}}
        - {name: sync-deployment, sync: {}}
        - {name: suspended, eventually: {app: {health: Suspended}}}

  - name: ignored-degraded
    summary: It does so even if it is Degraded.
    features: [health-ignore-annotation]
    steps:
      - name: install
        commit:
          manifests:
            - apiVersion: v1
              kind: Pod
              metadata:
                name: crashing
                labels: {app: crashing}
                annotations: {<<: &exit-1 {argocd-conformance/exit-code: "1"}, argocd.argoproj.io/ignore-healthcheck: "true"}
              spec: &crashes
                terminationGracePeriodSeconds: 0
                containers: [{name: main, image: "docker.io/library/busybox:1.36.1", command: ["false"]}]
      - {name: judged, eventually: {app: {sync: Synced, operation: Succeeded, health: Healthy}}}
    insert:
      manual-sync:
        - name: pod-crashes
          eventually: {resources: [&crashed {ref: Pod, selector: app=crashing, path: ".status.containerStatuses[0].state.waiting.reason", equals: CrashLoopBackOff}]}
        - name: compare
          refresh: {}

  - name: hook
    summary: A hook that is not healthy leaves the app Healthy.
    features: [health-ignores-hooks]
    patches:
      install: [{ref: PersistentVolumeClaim/never-bound, merge: {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}}}]
    insert:
      manual-sync:
        - name: hook-waits
          eventually: {app: {operation: Running}, resources: [*pending]}
        - name: compare
          refresh: {}
    steps:
      - name: judged
        eventually: {app: {sync: Synced, operation: Running, health: Healthy}, resources: [*pending]}

  - name: owned
    summary: A Progressing or Degraded object that one of the app's objects owns leaves the app Healthy.
    features: [health-not-inherited]
    steps:
      - name: install
        commit:
          manifests:
            # A ReplicationController has no health check, and of the pods that these own, one stays Pending and one keeps crashing.
            - &owner
              apiVersion: v1
              kind: ReplicationController
              metadata: {name: owner}
              spec:
                template:
                  metadata: {labels: {app: owner}}
                  spec:
                    schedulingGates: [{name: example.com/held}]
                    terminationGracePeriodSeconds: 0
                    containers: [{name: main, image: "docker.io/library/busybox:1.36.1", command: [sleep, "86400"]}]
            - <<: *owner
              metadata: {name: crashing}
              spec: {template: {metadata: {labels: {app: crashing}, annotations: *exit-1}, spec: *crashes}}
      - name: judged
        eventually: {app: {sync: Synced, operation: Succeeded, health: Healthy}}
    insert:
      manual-sync:
        - name: pods-unhealthy
          eventually: {resources: [{ref: Pod, selector: app=owner, path: .status.phase, equals: Pending}, *crashed]}
        - name: compare
          refresh: {}

  - name: never-synced
    summary: An app is Missing before its first sync.
    features: [health-missing]
    insert:
      install:
        - name: missing
          eventually: {app: {sync: OutOfSync, health: Missing}}

  - name: partly-missing
    summary: An app that lacks one object has the health of the others, and is Missing once it lacks them all.
    features: [health-missing-only-if-all]
    insert:
      judged:
        - name: delete-claim
          delete: {ref: PersistentVolumeClaim/never-bound}
        - name: healthy
          eventually: {app: {sync: OutOfSync, health: Healthy}, resources: [{ref: PersistentVolumeClaim/never-bound, absent: true}]}
        - name: drop-claim
          commit: {remove: PersistentVolumeClaim/never-bound}
        - name: delete-the-rest
          delete: {ref: ConfigMap/settings}
        - name: missing
          eventually: {app: {sync: OutOfSync, health: Missing}}

  - name: child-app
    summary: By default a child Application has no health, so its parent stays Healthy.
    control: true
    features: [health-child-app-check]
    application: {spec: {source: {path: parent}}}
    insert:
      install:
        - name: add-parent
          commit:
            into: parent
            manifests: [{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: uncounted-child}, spec: {source: {path: .}, syncPolicy: {automated: {}}}}]
      manual-sync:
        - {name: child-progressing, app: uncounted-child, eventually: {app: {sync: Synced, health: Progressing}}}
        - {name: compare, refresh: {}}
    steps:
      - name: judged
        eventually: {app: {sync: Synced, operation: Succeeded, health: Healthy}}
