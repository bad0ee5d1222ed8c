apiVersion: argocd-conformance/v1
kind: Scenario
name: auto-prune
summary: An automated sync deletes what has left Git only with prune, and the last objects only with allowEmpty.
labels: [auto-sync]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: retired}}]
      files: {notes.txt: This keeps the repository from being empty.}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove
    commit: {remove: ConfigMap/retired}
  - name: outcome
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/retired, absent: true}, {ref: ConfigMap/settings}]
variants:
  - name: pruned
    summary: With prune, a commit that only removes an object deletes it.
    features: [auto-sync-prune]
  - name: kept-by-default
    summary: Without prune, the removal starts no sync, the next commit's sync keeps the object, and a manual sync can prune it.
    features: [auto-sync-prune]
    control: true
    application: {spec: {syncPolicy: {automated: {prune: null}}}}
    insert:
      remove:
        - name: nothing-to-do
          consistently: {since: installed, app: {sync: [Synced, OutOfSync], newOperations: 0}}
        - name: change
          commit:
            patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
        - name: kept
          eventually:
            app: {sync: OutOfSync, operation: Succeeded}
            resources:
              - {ref: ConfigMap/settings, path: .data.release, equals: two}
              - {ref: ConfigMap/retired, path: .metadata.deletionTimestamp == null, equals: true}
              - {ref: Application, path: '.status.operationState.syncResult.resources[] | select(.name == "retired") | .status', equals: PruneSkipped}
        - name: prune-by-hand
          sync: {prune: true}
  - name: kept-by-self-heal
    summary: Without prune a self-heal keeps the object too, and the next one prunes it once prune is on.
    features: [auto-sync-prune, self-heal]
    application: {spec: {syncPolicy: {automated: {prune: null, selfHeal: true}}}}
    insert:
      remove:
        - {name: change, commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}}
        - name: deployed
          eventually: &kept
            app: {sync: OutOfSync, operation: Succeeded}
            resources:
              - {ref: ConfigMap/settings, path: .data.release, equals: two}
              - {ref: ConfigMap/retired, path: .metadata.deletionTimestamp == null, equals: true}
        - {name: drift, edit: {ref: ConfigMap/settings, merge: {data: {release: edited}}}}
        - {name: healed, eventually: *kept}
        - {name: prune-on, editApp: {merge: {spec: {syncPolicy: {automated: {prune: true}}}}}}
  - name: emptied
    summary: With allowEmpty, the last objects are pruned too.
    features: [auto-sync-allow-empty]
    application: {spec: {syncPolicy: {automated: {allowEmpty: true}}}}
    steps:
      - &remove-all
        name: remove
        commit: {remove: [ConfigMap/retired, ConfigMap/settings]}
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/retired, absent: true}, {ref: ConfigMap/settings, absent: true}]
  - name: not-emptied-by-default
    summary: Without allowEmpty, the app reports an error and keeps everything.
    features: [auto-sync-allow-empty]
    control: true
    steps: &refused
      - *remove-all
      - name: outcome
        eventually:
          app: {sync: OutOfSync, condition: SyncError, message: wipe out all resources, newOperations: 0}
          resources: [{ref: ConfigMap/retired}, {ref: ConfigMap/settings}]
  - name: allow-empty-false
    summary: "So it does with `allowEmpty: false`, also under self-heal."
    features: [auto-sync-allow-empty]
    control: true
    application: {spec: {syncPolicy: {automated: {allowEmpty: false, selfHeal: true}}}}
    steps: *refused
  - name: one-source-emptied
    summary: One of several sources may become empty without allowEmpty, but not the last.
    features: [auto-sync-allow-empty, auto-sync-prune]
    application: {spec: {sources: [{repoURL: "scenario://other", path: .}, {path: .}]}}
    steps: *refused
    insert:
      install:
        - {name: other-source, commit: {repo: other, files: {notes.txt: Kept.}, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]}}
      installed:
        - {name: empty-other, commit: {repo: other, remove: ConfigMap/other}}
        - {name: other-pruned, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/other, absent: true}]}}
  - name: prune-false
    summary: "With `prune: false` nothing is pruned, and allowEmpty does not change that."
    features: [auto-sync-prune]
    control: true
    application: {spec: {syncPolicy: {automated: {prune: false, allowEmpty: true}}}}
    steps:
      - *remove-all
      - name: outcome
        consistently:
          app: {sync: OutOfSync, newOperations: 0}
          resources: [{ref: ConfigMap/retired}, {ref: ConfigMap/settings}]
