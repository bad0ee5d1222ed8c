apiVersion: argocd-conformance/v1
kind: Scenario
name: rendering-cache
summary: A commit's manifests are rendered once, and again only by a hard refresh.
labels: [operations]
# Renderings are cached for each set of kinds that a cluster serves, and other cases change those of the first cluster.
application:
  spec: {destination: {name: second}}
steps:
  - name: install
    commit:
      fixture: chart
      files:
        templates/token.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: token}
          data: {token: "{{ randAlphaNum 20 }}"}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: look-again
    refresh: {hard: true}
  - name: outcome
    eventually: {app: {sync: OutOfSync}}
variants:
  - name: hard-refresh
    summary: A hard refresh draws a new random value.
    features: [hard-refresh]
  - name: later-source
    summary: It does so in any of several sources, and its annotation is removed afterwards.
    features: [hard-refresh]
    application: {spec: {sources: [{repoURL: "scenario://other", path: .}, {path: .}]}}
    insert:
      install: [{name: other-source, commit: {repo: other, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]}}]
    steps:
      - name: look-again
        editApp: {merge: {metadata: {annotations: {argocd.argoproj.io/refresh: hard}}}}
      - name: outcome
        eventually:
          app: {sync: OutOfSync}
          resources: [{ref: Application, path: '.metadata.annotations // {} | has("argocd.argoproj.io/refresh")', equals: false}]
  - name: periodic-hard-refresh
    summary: So does the clock, if it has an interval for hard refreshes.
    features: [periodic-hard-refresh]
    settings: {config: {timeout.hard.reconciliation: 2s}}
    omit: [look-again]
    steps:
      - name: installed
        eventually:
          app: {operation: Succeeded}
      - name: outcome
        eventually: {within: 60s, app: {sync: OutOfSync}}
  - name: cache-expires
    summary: So does a normal refresh, once the cached rendering has expired.
    features: [rendering-cache-expiry]
    settings: {params: {reposerver.repo.cache.expiration: 2s}}
    comparisons: periodic
    omit: [look-again]
    steps:
      - {name: installed, eventually: {app: {operation: Succeeded}}}
      - {name: outcome, eventually: {within: 60s, app: {sync: OutOfSync}}}
  - name: normal-refresh
    summary: A normal refresh, and the time that passes, keep the value.
    features: [hard-refresh, periodic-hard-refresh, rendering-cache-expiry]
    control: true
    steps:
      - name: look-again
        refresh: {}
      - name: outcome
        consistently: {app: {sync: Synced}}
