area: Automated sync
features:
  - name: auto-sync
    summary: An app with an automated policy is synced to each new commit without being asked.
    since: 0.9.0
    docs: docs/user-guide/auto_sync.md
  - name: auto-sync-enabled
    summary: "`enabled: false` switches an automated policy off whatever else it sets, and true or no value leaves it on."
    since: 3.1.0
    docs: docs/user-guide/auto_sync.md
    fields: [Application.spec.syncPolicy.automated.enabled]
  - name: auto-sync-prune
    summary: "With `prune: true`, an automated sync deletes what has left Git."
    since: 0.9.0
    docs: docs/user-guide/auto_sync.md
    fields: [Application.spec.syncPolicy.automated.prune]
  - name: auto-sync-allow-empty
    summary: "An automated sync prunes an app's last objects only with `allowEmpty: true`."
    since: 1.8.0
    docs: docs/user-guide/auto_sync.md
    fields: [Application.spec.syncPolicy.automated.allowEmpty]
  - name: auto-sync-only-out-of-sync
    summary: No automated sync starts for an app that is Synced, or that cannot be compared.
    since: 0.9.0
    docs: docs/user-guide/auto_sync.md
  - name: auto-sync-once
    summary: Each combination of a commit and the app's parameters gets one automated sync.
    since: 0.9.0
    docs: docs/user-guide/auto_sync.md
  - name: auto-sync-no-reattempt
    summary: After an automated sync has failed, no other starts for the same commit and parameters, not even with self-heal.
    since: 0.9.0
    docs: docs/user-guide/auto_sync.md
  - name: self-heal
    summary: "With `selfHeal: true`, a change in the cluster starts a sync that undoes it."
    since: 1.2.0
    docs: docs/user-guide/auto_sync.md
    fields: [Application.spec.syncPolicy.automated.selfHeal]
  - name: self-heal-timeout
    summary: A self-heal waits until a fixed time has passed since the last sync.
    since: 1.2.0
    docs: docs/user-guide/auto_sync.md
    names: [controller.self.heal.timeout.seconds]
  - name: self-heal-backoff
    summary: A self-heal that follows another waits for a back-off.
    since: 2.11.12
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
    names: [controller.self.heal.backoff.timeout.seconds, controller.self.heal.backoff.cooldown.seconds]
  - name: self-heal-backoff-growth
    summary: The back-off between self-heals grows by a factor, up to a cap.
    since: 2.12.7
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
    names: [controller.self.heal.backoff.factor, controller.self.heal.backoff.cap.seconds]
  - name: retry-limit
    summary: A failed automated sync is retried as often as the limit says, without end if that is negative, and five times if there is no policy.
    since: 1.7.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.syncPolicy.retry.limit]
  - name: retry-backoff
    summary: The pause before a retry starts at a duration and grows by a factor, up to a maximum.
    since: 1.7.0
    docs: docs/operator-manual/application.yaml
    fields:
      - Application.spec.syncPolicy.retry.backoff.duration
      - Application.spec.syncPolicy.retry.backoff.factor
      - Application.spec.syncPolicy.retry.backoff.maxDuration
  - name: retry-refresh
    summary: "With `refresh: true`, a retry takes the newest commit instead of the one that failed."
    since: 3.2.0
    docs: docs/user-guide/auto_sync.md
    fields: [Application.spec.syncPolicy.retry.refresh]
  - name: sync-timeout
    summary: The controller terminates a sync that outlasts its timeout, of which there is none by default.
    since: 2.14.0
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
    names: [controller.sync.timeout.seconds]
  - name: auto-sync-forbids-rollback
    summary: An app with automated sync cannot be rolled back.
    since: 0.9.0
    docs: docs/user-guide/auto_sync.md
    uncovered: Only argocd-server makes this check, and scenarios do not go through it.
