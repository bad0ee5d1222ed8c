apiVersion: argocd-conformance/v1
kind: Scenario
name: rollback
summary: A rollback deploys an earlier commit with the parameters that it had then.
labels: [operations]
features: [rollback]
application:
  spec: {source: {helm: {parameters: [{name: greeting, value: early}]}}}
steps:
  - name: install
    commit: {fixture: chart}
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: add-object
    commit:
      files: {templates/added.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: added}"}
  - name: change-parameter
    editApp: {jq: '.spec.source.helm.parameters[0].value = "late"'}
  - name: second-sync
    sync: {}
  - name: upgraded
    eventually: &latest
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, path: .data.greeting, equals: late}, {ref: ConfigMap/added}]
  - name: roll-back
    rollback: {to: installed, prune: true}
  - name: outcome
    eventually:
      app: {sync: OutOfSync, operation: Succeeded, newHistory: 1}
      resources:
        - {ref: ConfigMap/settings, path: .data.greeting, equals: early}
        - {ref: ConfigMap/added, absent: true}
        - {ref: Application, path: .spec.source, sameAs: upgraded}
variants:
  - name: earlier-entry
    summary: The cluster goes back, the app's spec does not, and the rollback is recorded.
  - name: several-sources
    summary: Each of several sources goes back to its own commit and parameters.
    application:
      spec:
        source: null
        sources: [{repoURL: "scenario://other", path: .}, {path: ., helm: {parameters: [{name: greeting, value: early}]}}]
    insert:
      install: [{name: other-source, commit: {repo: other, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}, data: {release: one}}]}}]
      add-object: [{name: change-other, commit: {repo: other, patch: {ref: ConfigMap/other, merge: {data: {release: two}}}}}]
    steps:
      - name: change-parameter
        editApp: {jq: '.spec.sources[1].helm.parameters[0].value = "late"'}
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Succeeded, newHistory: 1}
          resources:
            - {ref: ConfigMap/other, path: .data.release, equals: one}
            - {ref: ConfigMap/settings, path: .data.greeting, equals: early}
            - {ref: ConfigMap/added, absent: true}
  - name: next-sync
    summary: The sync after a rollback deploys the newest commit and parameters again.
    control: true
    insert:
      roll-back:
        - name: third-sync
          sync: {}
    steps:
      - name: outcome
        eventually: *latest
