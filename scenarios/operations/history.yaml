apiVersion: argocd-conformance/v1
kind: Scenario
name: history
summary: The history lists the newest syncs, up to its limit.
labels: [operations]
steps:
  - name: install
    commit: {fixture: settings}
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: second-sync
    sync: {}
  - name: outcome
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources:
        - {ref: Application, path: &ids "[.status.history[]?.id]", equals: [0, 1]}
        - {ref: Application, path: ".status | [.history[].revision == .sync.revision]", equals: [false, true]}
        - {ref: Application, path: ".status.history[-1].source == .spec.source", equals: true}
variants:
  - name: recorded
    summary: Each sync adds an entry with the next number, its commit and its source.
    features: [sync-history]
  - name: several-sources
    summary: With several sources, an entry has each source and its commit, and the limit holds too.
    features: [sync-history, revision-history-limit]
    application: {spec: {revisionHistoryLimit: 1, sources: [{repoURL: "scenario://other", path: .}, {path: .}]}}
    insert:
      install: [{name: other-source, commit: {repo: other, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]}}]
    steps:
      - name: outcome
        eventually:
          app: *synced
          resources:
            - {ref: Application, path: *ids, equals: [1]}
            - {ref: Application, path: ".status.history[-1].revisions == .status.sync.revisions", equals: true}
            - {ref: Application, path: ".status.history[-1].sources == .spec.sources", equals: true}
  - name: limit-of-one
    summary: Only the newest entry is kept.
    features: [revision-history-limit]
    application: {spec: {revisionHistoryLimit: 1}}
    steps:
      - name: outcome
        eventually: {app: *synced, resources: [{ref: Application, path: *ids, equals: [1]}]}
  - name: limit-of-zero
    summary: No entry is kept.
    features: [revision-history-limit]
    application: {spec: {revisionHistoryLimit: 0}}
    steps:
      - name: outcome
        eventually: {app: *synced, resources: [{ref: Application, path: .status.history | length, equals: 0}]}
  - name: ten-by-default
    summary: The eleventh entry pushes out the first.
    features: [revision-history-limit]
    control: true
    insert: &ten-syncs
      installed:
        - name: as-after-ten-syncs
          editApp: {jq: '.status.history = [(.status.history[0] // {}) + {id: range(10)}]'}
    steps:
      - name: outcome
        eventually: {app: *synced, resources: [{ref: Application, path: *ids, equals: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}]}
  - name: limit-above-ten
    summary: With a higher limit, it does not.
    features: [revision-history-limit]
    application: {spec: {revisionHistoryLimit: 11}}
    insert: *ten-syncs
    steps:
      - name: outcome
        eventually: {app: *synced, resources: [{ref: Application, path: .status.history | length, equals: 11}]}
