apiVersion: argocd-conformance/v1
kind: Scenario
name: self-heal
summary: Self-heal undoes changes in the cluster, which otherwise stay until the commit or the parameters change.
labels: [auto-sync]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit: {fixture: chart}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: drift
    edit: &drift {ref: ConfigMap/settings, merge: {data: {greeting: edited}}}
  - name: outcome
    eventually: &healed
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: hello}]
variants:
  - name: heals
    summary: An edit is reverted, and a deleted object comes back.
    features: [self-heal]
    insert:
      outcome:
        - name: delete
          delete: {ref: ConfigMap/settings}
        - name: restored
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: ConfigMap/settings, path: .metadata.uid, changedSince: outcome}]
  - name: only-what-drifted
    summary: A self-heal is a selective sync, which applies no other object and runs no hook.
    features: [self-heal]
    steps:
      - name: install
        commit:
          fixture: chart
          files:
            templates/bystander.yaml: "apiVersion: v1\nkind: Secret\nmetadata: {name: bystander}"
            templates/hook.yaml: "apiVersion: v1\nkind: Secret\nmetadata: {name: hook, annotations: {argocd.argoproj.io/hook: Sync}}"
    insert:
      outcome:
        - name: nothing-else
          eventually:
            resources: [{ref: Application, path: "[.status.operationState.syncResult.resources[].name]", equals: [settings]}]
  - name: cluster-scoped-from-sources
    summary: A cluster-scoped object is healed too, also in an app with a list of sources.
    features: [self-heal]
    application: {spec: {sources: [{path: .}]}}
    steps:
      - name: install
        commit:
          manifests: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: self-healed, labels: {owner: git}}}]
      - name: drift
        edit: {ref: ClusterRole/self-healed, merge: {metadata: {labels: {owner: edited}}}}
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ClusterRole/self-healed, path: .metadata.labels.owner, equals: git}]
  - name: off-by-default
    summary: Without self-heal, the edit is reported and stays.
    features: [self-heal]
    control: true
    application: &no-self-heal {spec: {syncPolicy: {automated: {selfHeal: null}}}}
    steps: &stays
      - name: outcome
        consistently:
          app: {sync: OutOfSync, newOperations: 0}
          resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: edited}]
  - name: turned-off
    summary: "So it does with `selfHeal: false`."
    features: [self-heal]
    control: true
    application: {spec: {syncPolicy: {automated: {selfHeal: false}}}}
    steps: *stays
  - name: once-per-commit-and-parameters
    summary: The same commit is not synced a second time, unless the parameters change.
    features: [auto-sync-once]
    application: *no-self-heal
    steps: *stays
    insert:
      outcome:
        - name: new-parameter
          editApp: {merge: {spec: {source: {helm: {parameters: [{name: greeting, value: welcome}]}}}}}
        - name: synced-again
          eventually:
            app: {sync: Synced, operation: Succeeded, newOperations: 1}
            resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: welcome}]
  - name: until-any-source-changes
    summary: With several sources the edit stays too, until a commit to any of them syncs them all.
    features: [auto-sync-once, auto-sync]
    application: {spec: {sources: [{path: .}, {repoURL: "scenario://other", path: .}], syncPolicy: {automated: {selfHeal: null}}}}
    steps: *stays
    insert:
      install:
        - {name: other-source, commit: {repo: other, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]}}
      outcome:
        - {name: change-other, commit: {repo: other, patch: {ref: ConfigMap/other, merge: {data: {release: two}}}}}
        - {name: reverted, eventually: *healed}
  - name: heals-again
    summary: With self-heal the same commit is synced again and again, and no long pause holds that up.
    features: [auto-sync-once, self-heal-timeout, self-heal-backoff, self-heal-backoff-growth]
    control: true
    insert:
      outcome:
        - name: drift-again
          edit: *drift
        - name: healed-again
          eventually: *healed
  - name: waits-for-the-timeout
    summary: The self-heal starts no sooner than the timeout after the last sync.
    features: [self-heal-timeout]
    timers: {selfHeal: 12s}
    steps:
      - name: outcome
        eventually: {<<: *healed, within: 90s}
    insert:
      outcome:
        - name: waited
          eventually:
            resources:
              - {ref: Application, path: '.status | (.operationState.startedAt | fromdate) - (.history[0].deployedAt | fromdate)', atLeast: 11}
