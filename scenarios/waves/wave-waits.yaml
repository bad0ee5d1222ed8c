apiVersion: argocd-conformance/v1
kind: Scenario
name: wave-waits
summary: A wave is applied only once every object of the wave before it is healthy.
labels: [waves]
features: [wave-waits-for-health]
steps:
  # With a parallelism of zero, the Job starts no pod and stays Progressing.
  - name: install
    commit:
      fixture: gate
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: healthy-at-once}}]
      patch:
        - {ref: Job/gate, merge: {spec: {parallelism: 0}}}
        - {ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-wave: "1"}}}}
  - name: manual-sync
    sync: {}
  - name: started
    eventually:
      resources: [{ref: Job/gate}]
  - name: held
    consistently:
      app: {operation: Running}
      resources: [{ref: ConfigMap/settings, absent: true}]
  - name: end-the-job
    edit: {ref: Job/gate, merge: {spec: {parallelism: 1}}}
  - name: outcome
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/settings}]
variants:
  - name: turns-healthy
    summary: The next wave follows when the Job succeeds.
  - name: second-sync
    summary: A later sync waits too, while an object of the first wave is still not healthy.
    insert:
      held:
        - {name: give-up, terminate: {}}
        - {name: given-up, eventually: {app: {operation: Failed}}}
        - {name: sync-again, sync: {}}
        - {name: running-again, eventually: {app: {operation: Running, message: waiting for healthy}}}
        - {name: held-again, consistently: {app: {operation: Running}, resources: [{ref: ConfigMap/settings, absent: true}]}}
  - name: turns-degraded
    summary: If the Job fails, so does the sync, and the next wave is never applied.
    omit: [held]
    steps:
      - name: end-the-job
        edit: {ref: Job/gate, merge: {spec: {activeDeadlineSeconds: 1}}}
      - name: outcome
        eventually:
          app: {operation: Failed}
          resources: [{ref: ConfigMap/settings, absent: true}]
  - name: for-a-hook
    summary: A wave waits for a Sync hook of the wave before it too.
    features: [wave-waits-for-health, hook-sync]
    patches:
      install: [{ref: Job/gate, merge: &hook {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}}}]
  - name: hook-waits
    summary: A Sync hook waits for the objects of an earlier wave.
    features: [wave-waits-for-health, hook-sync]
    patches:
      install: [{ref: ConfigMap/settings, merge: *hook}]
  - name: among-postsync-hooks
    summary: In the last phase too, a hook waits for one of an earlier wave.
    features: [wave-waits-for-health, hook-postsync]
    patches:
      install: [{ref: Job/gate, merge: &post {metadata: {annotations: {argocd.argoproj.io/hook: PostSync}}}}, {ref: ConfigMap/settings, merge: *post}]
  - name: without-hooks
    summary: Waves hold in a selective sync under the strategy apply too.
    features: [wave-waits-for-health, sync-waves]
    steps:
      - name: manual-sync
        sync: {skipHooks: true, resources: [ConfigMap/settings, Job/gate]}
