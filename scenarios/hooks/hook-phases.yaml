apiVersion: argocd-conformance/v1
kind: Scenario
name: hook-phases
summary: Each phase of a sync waits for the one before it.
labels: [hooks]
steps:
  # With a parallelism of zero, the Job starts no pod and stays Progressing.
  - name: install
    commit:
      fixture: gate
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: after}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: sibling}}]
      patch: {ref: Job/gate, merge: {spec: {parallelism: 0}}}
  - name: manual-sync
    sync: {}
  - name: started
    eventually:
      app: {operation: Running}
      resources: [{ref: Job/gate}, {ref: ConfigMap/settings}]
  - name: held
    consistently:
      app: {operation: Running}
      resources: [{ref: ConfigMap/after, absent: true}]
  - name: release
    edit: {ref: Job/gate, merge: {spec: {parallelism: 1}}}
  - name: finished
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/after}]
variants:
  - name: presync
    summary: Neither the manifests nor a Sync hook are applied while a PreSync hook runs, although another has finished.
    features: [hook-presync]
    patches:
      install:
        - {ref: Job/gate, merge: &presync {metadata: {annotations: {argocd.argoproj.io/hook: PreSync}}}}
        - {ref: ConfigMap/sibling, merge: *presync}
        - {ref: ConfigMap/after, merge: {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}}}
    steps:
      - name: started
        eventually:
          app: {operation: Running}
          resources: [{ref: Job/gate}]
      - name: held
        consistently:
          app: {operation: Running}
          resources: [{ref: ConfigMap/settings, absent: true}, {ref: ConfigMap/after, absent: true}]
  - name: sync
    summary: A Sync hook starts together with the manifests, and holds back a PostSync hook.
    features: [hook-sync]
    patches:
      install:
        - &sync-hook {ref: Job/gate, merge: &sync {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}}}
        - {ref: ConfigMap/sibling, merge: *sync}
        - &post {ref: ConfigMap/after, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostSync}}}}
  - name: sync-needs-no-health
    summary: A Sync hook does not wait for the manifests to be healthy.
    features: [hook-sync]
    patches:
      install: [{ref: ConfigMap/after, merge: {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}}}]
    omit: [held, release, finished]
    steps:
      - name: started
        eventually:
          resources:
            - {ref: Job/gate}
            - {ref: ConfigMap/after}
            - {ref: Application, path: '.status.operationState.syncResult.resources[] | select(.name == "after") | .hookType', equals: Sync}
  - name: postsync
    summary: A PostSync hook waits until the manifests are healthy.
    features: [hook-postsync]
    patches: {install: [*post]}
  - name: suspended-object
    summary: A Suspended object is not healthy, so the PostSync hook waits for it too.
    features: [hook-postsync]
    patches:
      install: [*post, &suspend {ref: Job/gate, merge: {spec: {parallelism: 1, suspend: true}}}]
    steps: &resume [{name: release, edit: {ref: Job/gate, merge: {spec: {suspend: false}}}}]
  - name: suspended-hook
    summary: A Suspended hook has neither succeeded nor failed.
    features: [hook-sync]
    patches: {install: [*post, *suspend, *sync-hook]}
    steps: *resume
  - name: no-hooks
    summary: Objects without annotations are all applied at once, and the sync succeeds without waiting for their health.
    features: [hook-presync, hook-sync, hook-postsync, hook-skip, sync-waves, wave-waits-for-health, helm-hook-pre-sync, helm-hook-post-sync, helm-hook-unsupported]
    control: true
    omit: [started, held, release]
    steps:
      - name: finished
        eventually:
          app: {sync: Synced, health: Progressing, operation: Succeeded, message: 'successfully synced \(all tasks run\)'}
          resources:
            - {ref: Job/gate}
            - {ref: ConfigMap/settings}
            - {ref: ConfigMap/after}
            - {ref: Application, path: "[.status.operationState.syncResult.resources[] | .hookType // .syncPhase]", equals: [Sync, Sync, Sync, Sync]}
