apiVersion: argocd-conformance/v1
kind: Scenario
name: auto-sync-policy
summary: Commits are deployed unasked only while an automated policy is on.
labels: [auto-sync]
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: outcome
    eventually: &deployed
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: Application, path: .status.operationState.operation.initiatedBy.automated, equals: true}
variants:
  - name: automated
    summary: An empty automated policy deploys the first commit and the next.
    features: [auto-sync]
    application: {spec: {syncPolicy: {automated: {}}}}
  - name: no-policy
    summary: Without a policy, the app is synced once when asked, and then stays OutOfSync.
    features: [auto-sync, manual-sync]
    control: true
    insert: &by-hand
      install:
        - name: not-installed
          eventually: {app: {sync: OutOfSync, operation: None}}
        - name: manual-sync
          sync: {}
    steps: &left-alone
      - name: outcome
        consistently:
          app: {sync: OutOfSync, newOperations: 0}
          resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
  - name: disabled
    summary: "With `enabled: false` nothing is synced despite the other fields, until that turns true."
    features: [auto-sync-enabled]
    application: {spec: {syncPolicy: {automated: {enabled: false, prune: true, selfHeal: true, allowEmpty: true}}}}
    insert:
      <<: *by-hand
      installed:
        - name: drift
          delete: {ref: ConfigMap/settings}
        - name: not-healed
          consistently: {app: {sync: OutOfSync, newOperations: 0}}
        - name: sync-again
          sync: {}
        - name: restored
          eventually: {app: {sync: Synced, operation: Succeeded}}
      outcome:
        - name: enable
          editApp: {merge: {spec: {syncPolicy: {automated: {enabled: true}}}}}
        - name: deployed
          eventually: *deployed
    steps: *left-alone
  - name: enabled-unset
    summary: A policy that does not mention `enabled` is on.
    features: [auto-sync-enabled]
    control: true
    application: {spec: {syncPolicy: {automated: {prune: true}}}}
