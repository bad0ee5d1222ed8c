apiVersion: argocd-conformance/v1
kind: Scenario
name: git-outage
summary: An app whose repository cannot be read loses nothing, and catches up afterwards.
labels: [recovery]
features: [git-outage]
application:
  spec: {syncPolicy: {automated: {prune: true, selfHeal: true, allowEmpty: true}}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: take-git-away
    git: down
  - name: look-again
    refresh: {}
  - name: reported
    eventually: {app: {sync: Unknown, condition: ComparisonError}}
  - name: nothing-pruned
    consistently:
      resources: [{ref: ConfigMap/settings, path: .metadata.uid, sameAs: installed}]
  - name: bring-git-back
    git: up
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: caught-up
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: ConfigMap/settings, path: .metadata.uid, sameAs: installed}
        - {ref: Application, path: .status.conditions | length, equals: 0}
variants:
  - name: outage
    summary: A refresh reports the error, nothing is pruned, and the next commit is deployed.
  - name: manual-sync
    summary: A manual sync with prune fails during the outage, and deletes nothing.
    application: {spec: {syncPolicy: {automated: null}}}
    omit: [look-again, nothing-pruned, bring-git-back, change, caught-up]
    insert:
      install:
        - name: first-sync
          sync: {}
      take-git-away:
        - name: second-sync
          sync: {prune: true}
    steps:
      - name: reported
        eventually:
          app: {operation: [Error, Failed]}
          resources: [{ref: ConfigMap/settings, path: .metadata.deletionTimestamp == null, equals: true}]
  - name: no-outage
    summary: While Git answers, the app has no error.
    control: true
    omit: [take-git-away, reported, nothing-pruned, bring-git-back]
