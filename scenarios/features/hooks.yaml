area: Hooks and waves
features:
  - name: hook-presync
    summary: A PreSync hook must succeed before any manifest is applied.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
    names: [argocd.argoproj.io/hook]
  - name: hook-sync
    summary: A Sync hook runs together with the manifests, and must succeed for the sync to go on.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
  - name: hook-postsync
    summary: A PostSync hook runs once everything is applied and healthy, and must succeed for the sync to succeed.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
  - name: hook-syncfail
    summary: A SyncFail hook runs when a sync fails, and only then.
    since: 1.2.0
    docs: docs/user-guide/sync-waves.md
  - name: hook-skip
    summary: A manifest that is marked Skip is not applied.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
  - name: hook-predelete
    summary: When an app is deleted, its PreDelete hooks must succeed before any of its objects goes.
    since: 3.3.0
    docs: docs/user-guide/sync-waves.md
    names: [pre-delete-finalizer.argocd.argoproj.io, pre-delete-finalizer.argocd.argoproj.io/cleanup]
  - name: hook-postdelete
    summary: When an app is deleted, its PostDelete hooks run after its objects have gone, and must succeed before the app goes.
    since: 2.10.0
    docs: docs/user-guide/sync-waves.md
    names: [post-delete-finalizer.argocd.argoproj.io, post-delete-finalizer.argocd.argoproj.io/cleanup]
  - name: hook-several-phases
    summary: A hook that lists several phases runs in each of them.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
  - name: hook-generate-name
    summary: A hook with `generateName` becomes a new object in each sync.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
  - name: hook-delete-succeeded
    summary: The delete policy HookSucceeded deletes a hook after it has succeeded.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
    names: [argocd.argoproj.io/hook-delete-policy]
  - name: hook-delete-failed
    summary: The delete policy HookFailed deletes a hook after it has failed.
    since: 0.6.0
    docs: docs/user-guide/sync-waves.md
  - name: hook-delete-before-creation
    summary: The delete policy BeforeHookCreation, which is the default, deletes the previous run's object before a hook runs again.
    since: 1.3.0
    docs: docs/user-guide/sync-waves.md
  - name: sync-waves
    summary: Within each phase, objects are applied from the lowest wave to the highest, and the default wave is 0.
    since: 1.1.0
    docs: docs/user-guide/sync-waves.md
    names: [argocd.argoproj.io/sync-wave]
  - name: wave-waits-for-health
    summary: A wave starts only when all objects of the earlier ones are healthy.
    since: 1.1.0
    docs: docs/user-guide/sync-waves.md
  - name: order-within-wave
    summary: Within a wave, objects are applied by kind and then by name.
    since: 1.1.0
    docs: docs/user-guide/sync-waves.md
  - name: wave-prune-order
    summary: Objects are pruned from the highest wave to the lowest, and each wave waits until the one before has gone.
    since: 2.11.0
    docs: docs/user-guide/sync-waves.md
  - name: wave-deletion-order
    summary: The objects of a deleted app go from the highest wave to the lowest.
    since: 1.7.0
    docs: controller/sort_delete.go
  - name: wave-delay
    summary: The controller pauses between waves, by default for two seconds.
    since: 1.8.0
    docs: docs/user-guide/sync-waves.md
    names: [controller.sync.wave.delay.seconds]
  - name: helm-hook-pre-sync
    summary: Helm's pre-install and pre-upgrade hooks both run as PreSync hooks, in every sync.
    since: 1.3.0
    docs: docs/user-guide/helm.md
    names: [helm.sh/hook]
  - name: helm-hook-post-sync
    summary: Helm's post-install and post-upgrade hooks both run as PostSync hooks, in every sync.
    since: 1.3.0
    docs: docs/user-guide/helm.md
  - name: helm-hook-pre-delete
    summary: Helm's pre-delete hook runs as a PreDelete hook.
    since: 3.3.0
    docs: docs/user-guide/helm.md
  - name: helm-hook-post-delete
    summary: Helm's post-delete hook runs as a PostDelete hook.
    since: 2.10.0
    docs: docs/user-guide/helm.md
  - name: helm-hook-crd-install
    summary: An object with Helm's crd-install hook is an ordinary object of the app.
    since: 1.3.0
    docs: docs/user-guide/helm.md
  - name: helm-hook-unsupported
    summary: Helm's rollback and test hooks are never applied.
    since: 1.3.0
    docs: docs/user-guide/helm.md
  - name: helm-hook-overridden
    summary: Argo CD's own hook annotation makes it disregard Helm's.
    since: 1.3.0
    docs: docs/user-guide/helm.md
  - name: helm-hook-weight
    summary: A Helm hook's weight is its wave.
    since: 1.3.0
    docs: docs/user-guide/helm.md
    names: [helm.sh/hook-weight]
  - name: helm-hook-delete-policy
    summary: Helm's three hook delete policies act like Argo CD's own.
    since: 1.3.0
    docs: docs/user-guide/helm.md
    names: [helm.sh/hook-delete-policy]
  - name: helm-resource-policy-keep
    summary: An object with Helm's resource policy `keep` outlives the deletion of its app.
    since: 2.7.0
    docs: docs/user-guide/helm.md
    names: [helm.sh/resource-policy]
