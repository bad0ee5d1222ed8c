area: Operations, refresh and recovery
features:
  - name: manual-sync
    summary: Writing `operation` into an Application starts one sync, whose outcome and author appear in the status.
    since: 0.4.0
    docs: docs/user-guide/sync-kubectl.md
  - name: manual-sync-revision
    summary: A sync can name a revision to deploy in place of the app's target.
    since: 0.4.0
    docs: docs/user-guide/commands/argocd_app_sync.md
  - name: manual-sync-local-manifests
    summary: A sync can bring its own manifests, which are applied in place of those in Git.
    since: 1.1.0
    docs: docs/user-guide/commands/argocd_app_sync.md
  - name: manual-sync-options
    summary: A sync can bring sync options of its own.
    since: 1.5.0
    docs: docs/user-guide/sync-kubectl.md
  - name: manual-sync-prune
    summary: A manual sync deletes what has left Git only if it is asked to prune.
    since: 0.4.0
    docs: docs/user-guide/sync-kubectl.md
  - name: manual-sync-dry-run
    summary: A dry run reports what a sync would do, and changes nothing.
    since: 0.4.0
    docs: docs/user-guide/commands/argocd_app_sync.md
  - name: manual-sync-force
    summary: A forced sync deletes and recreates an object that cannot be patched, under either strategy.
    since: 0.6.0
    docs: docs/user-guide/sync-kubectl.md
  - name: sync-strategy-apply
    summary: The strategy `apply` applies the manifests without running hooks, which the default strategy `hook` runs.
    since: 0.6.0
    docs: docs/user-guide/sync-kubectl.md
  - name: selective-sync
    summary: A sync with a list of resources touches only those, runs no hook, and is not recorded in the history.
    since: 0.10.0
    docs: docs/user-guide/selective_sync.md
  - name: terminate-sync
    summary: Terminating a sync fails it, deletes its running hooks, and leaves the rest unapplied.
    since: 0.6.0
    docs: docs/user-guide/commands/argocd_app_terminate-op.md
  - name: rollback
    summary: A rollback deploys the commit and the parameters of an earlier entry of the history.
    since: 0.4.0
    docs: docs/user-guide/commands/argocd_app_rollback.md
  - name: sync-history
    summary: Each full sync that succeeds adds an entry to the app's history.
    since: 0.4.0
    docs: docs/user-guide/commands/argocd_app_history.md
  - name: revision-history-limit
    summary: The history keeps only the newest entries, ten by default and none with a limit of zero.
    since: 1.4.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.revisionHistoryLimit]
  - name: refresh
    summary: The refresh annotation makes the controller compare an app with the newest commit, and is then removed.
    since: 0.11.0
    docs: docs/user-guide/annotations-and-labels.md
    names: [argocd.argoproj.io/refresh]
  - name: hard-refresh
    summary: A hard refresh renders the manifests again, where a normal one uses the cached ones.
    since: 0.11.0
    docs: docs/user-guide/annotations-and-labels.md
  - name: periodic-refresh
    summary: Every app is compared with the newest commit at an interval.
    since: 0.5.0
    docs: docs/user-guide/auto_sync.md
    names: [timeout.reconciliation]
  - name: periodic-refresh-jitter
    summary: Each periodic comparison is put off by a random time, up to the jitter.
    since: 2.10.0
    docs: docs/operator-manual/high_availability.md
    names: [timeout.reconciliation.jitter]
  - name: periodic-hard-refresh
    summary: Every app can be given a hard refresh at an interval, which is off by default.
    since: 2.4.0
    docs: docs/operator-manual/server-commands/argocd-application-controller.md
    names: [timeout.hard.reconciliation]
  - name: rendering-cache-expiry
    summary: A commit's manifests are rendered again once their time in the cache, 24 hours by default, is over.
    since: 2.1.0
    docs: docs/operator-manual/high_availability.md
    names: [reposerver.repo.cache.expiration]
  - name: controller-sharding
    summary: Several controllers share the clusters among them.
    since: 1.8.0
    docs: docs/operator-manual/high_availability.md
    names: [controller.sharding.algorithm]
  - name: controller-rate-limits
    summary: Variables of the controller slow down an app that is queued too often.
    since: 2.10.0
    docs: docs/operator-manual/high_availability.md
  - name: skip-reconcile
    summary: The controller leaves an app with the skip-reconcile annotation alone, until that is false or removed.
    since: 2.7.0
    docs: docs/user-guide/skip_reconcile.md
    names: [argocd.argoproj.io/skip-reconcile]
  - name: skip-reconcile-cluster
    summary: The same annotation on a cluster's Secret stops the work on every app that deploys there.
    since: 3.4.0
    docs: docs/operator-manual/declarative-setup.md
  - name: manifest-generate-paths
    summary: A commit that touches none of the paths in an app's annotation keeps the app's cached manifests.
    since: 2.11.0
    docs: docs/operator-manual/high_availability.md
    names: [argocd.argoproj.io/manifest-generate-paths]
  - name: sync-survives-restart
    summary: A sync that is under way is finished after a restart of the controller or the repo-server.
    since: 0.6.0
    docs: docs/operator-manual/high_availability.md
  - name: git-outage
    summary: While Git cannot be read an app is Unknown and nothing is pruned, and afterwards it catches up.
    since: 0.9.0
    docs: controller/state.go
  - name: repo-error-grace-period
    summary: Periodic comparisons that cannot get the manifests leave an app's status as it was, for a grace period.
    since: 2.10.0
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
    names: [controller.repo.error.grace.period.seconds]
  - name: rendering-timeout
    summary: A comparison fails if the repo-server takes longer than the controller's timeout, 60 seconds by default.
    since: 2.1.0
    docs: docs/operator-manual/high_availability.md
    names: [controller.repo.server.timeout.seconds]
  - name: upgrade-in-place
    summary: A newer Argo CD takes over the apps and the objects of an older one.
    since: 1.0.0
    docs: docs/operator-manual/upgrading/overview.md
