apiVersion: argocd-conformance/v1
kind: Scenario
name: gate-rerun
summary: A gate Job that is recreated when it changes does not run again for an unrelated commit.
links: [https://github.com/NVIDIA/aicr/pull/2408]
labels: [founding, gates]
features: [force-resource]
# Self-heal is off: a busy controller may heal a Job that its cache has not seen yet, and Replace makes that matter.
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: gate
      patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: "Replace=true,Force=true"}}}}
  - name: installed
    eventually:
      app: {sync: Synced, health: Healthy, operation: Succeeded}
      resources: [{ref: Job/gate, path: .status.succeeded, equals: 1}]
  - name: new-image
    commit:
      patch: {ref: Job/gate, jq: '.spec.template.spec.containers[0].image = "docker.io/library/busybox:1.37.0"'}
  - name: new-gate-ran
    eventually:
      resources:
        - {ref: Job/gate, path: ".spec.template.spec.containers[0].image", equals: "docker.io/library/busybox:1.37.0"}
        - {ref: Job/gate, path: .status.succeeded, equals: 1}
  - name: upgraded
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: unrelated-change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]
  - name: gate-left-alone
    consistently:
      since: upgraded
      resources: [{ref: Job/gate, path: .metadata.uid, sameAs: upgraded}]
  - name: settled
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
variants:
  - name: force
    summary: Every sync applies every object.
    known:
      - cause: pitfall
        failsAt: gate-left-alone
        matching:
          resources: [{ref: Job/gate, path: .metadata.uid, changedSince: upgraded}]
        symptom: With Replace=true,Force=true, every sync of the app deletes the Job and runs it again.
        advice: Add ApplyOutOfSyncOnly=true to the app's sync options.
  - name: out-of-sync-only
    summary: The app has ApplyOutOfSyncOnly=true.
    features: [apply-out-of-sync-only]
    application: {spec: {syncPolicy: {syncOptions: [ApplyOutOfSyncOnly=true]}}}
