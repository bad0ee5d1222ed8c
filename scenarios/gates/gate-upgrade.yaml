apiVersion: argocd-conformance/v1
kind: Scenario
name: gate-upgrade
summary: A commit that changes only the image of a completed gate Job runs the new gate, and leaves the app Synced and Healthy.
labels: [founding, gates]
features: [force-resource]
# Self-heal is off: a busy controller may heal a Job that its cache has not seen yet, and Replace makes that matter.
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit: {fixture: gate}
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
  - name: settled
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
variants:
  - name: plain
    summary: The Job has no annotations.
    features: [client-side-apply]
    known:
      - cause: pitfall
        failsAt: new-gate-ran
        matching: {app: {sync: OutOfSync, health: Healthy, operation: Failed, message: field is immutable}}
        symptom: The sync fails, because a Job's pod template is immutable.
        advice: &force Annotate the Job with argocd.argoproj.io/sync-options set to Force=true, and apply it client-side.
  - name: replace
    summary: The Job has Replace=true.
    features: [replace-resource]
    patches:
      install: &replace
        - {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: Replace=true}}}}
    known:
      - cause: pitfall
        failsAt: new-gate-ran
        matching: {app: {sync: OutOfSync, health: Healthy, operation: Failed, message: spec.selector}}
        symptom: Replace is an update, so it fails on the Job's generated selector, retries and gives up.
        advice: *force
  - name: replace-force
    summary: The Job has Replace=true,Force=true.
    patches:
      install:
        - {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: "Replace=true,Force=true"}}}}
  - name: force
    summary: The Job has Force=true, and a later commit removes one of its labels.
    patches:
      install:
        - {ref: Job/gate, merge: {metadata: {labels: {release: one}, annotations: {argocd.argoproj.io/sync-options: Force=true}}}}
    insert: &removal
      quiet:
        - name: remove-label
          commit:
            patch: {ref: Job/gate, merge: {metadata: {labels: {release: null}}}}
        - name: label-removed
          eventually:
            resources: [{ref: Job/gate, path: .metadata.labels.release, absent: true}]
  - name: replace-force-removal
    summary: The Job has Replace=true,Force=true, and a later commit removes one of its labels.
    features: [replace-resource]
    patches:
      install:
        - {ref: Job/gate, merge: {metadata: {labels: {release: one}, annotations: {argocd.argoproj.io/sync-options: "Replace=true,Force=true"}}}}
    insert: *removal
    known:
      - cause: pitfall
        failsAt: label-removed
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: Job/gate, path: .metadata.labels.release, equals: one}]
        symptom: A replaced object has no record of what was last applied, so the app says Synced while a field that left Git stays.
        advice: *force
  - name: hook
    summary: The Job is a Sync hook that is deleted before each creation, which is the usual advice.
    patches:
      install: &hook
        - ref: Job/gate
          merge:
            metadata:
              annotations:
                argocd.argoproj.io/sync-options: null
                argocd.argoproj.io/hook: Sync
                argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
    known:
      - cause: pitfall
        failsAt: new-gate-ran
        matching:
          app: {sync: Synced, newOperations: 0}
          resources: [{ref: Job/gate, path: ".spec.template.spec.containers[0].image", equals: "docker.io/library/busybox:1.36.1"}]
        symptom: Hooks are outside the diff, so the app says Synced and the new gate never runs.
        advice: Keep the Job an ordinary resource with Force=true.
  - name: replace-to-hook
    summary: The Job has Replace=true, and the commit with the new image turns it into that hook.
    patches:
      install: *replace
      new-image: *hook
    # One sync prunes the old Job and then deletes it again, as the hook's predecessor. If it is gone in those few
    # milliseconds the hook is created after all, so a finalizer makes the old Job go as slowly as it usually does.
    insert:
      installed:
        - name: slow-the-old-job
          edit: {ref: Job/gate, merge: {metadata: {finalizers: [argocd-conformance/hold]}}}
      new-image:
        # Argo CD records the prune after both deletions. It waits for the Job only if its cache shows them in time.
        - name: old-job-awaited
          eventually:
            resources: [{ref: Application, path: .status.operationState.syncResult.resources, matches: Pruned}]
        - name: let-the-old-job-go
          edit: {ref: Job/gate, jq: '.metadata.finalizers -= ["argocd-conformance/hold"]'}
    known:
      - cause: pitfall
        failsAt: new-gate-ran
        matching:
          app: {sync: Synced}
          resources: [{ref: Job/gate, absent: true}]
        symptom: The old Job is pruned under the hook's own name, so the hook counts as done. It never runs, and no Job is left.
        advice: Keep the Job an ordinary resource with Force=true, or give the hook a new name.
