apiVersion: argocd-conformance/v1
kind: Scenario
name: source-cannot-render
summary: While a source cannot be rendered, the app is Unknown and its objects stay; once it is repaired, the app syncs again.
labels: [sources]
features: [source-errors]
application:
  spec:
    source: {path: app}
    syncPolicy: {automated: {prune: true, allowEmpty: true, selfHeal: true}}
steps:
  - name: install
    commit: {into: app, fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: break
    commit:
      files:
        app/broken.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: never-closed
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: reported
    eventually: {app: {sync: Unknown, condition: ComparisonError, message: broken.yaml}}
  - name: left-alone
    consistently:
      since: installed
      app: {newOperations: 0, sync: [Synced, Unknown]}
      resources: {ref: ConfigMap/settings, path: .data.release, equals: one}
  - name: sync-anyway
    sync: {prune: true}
  - name: sync-refused
    eventually:
      app: {operation: Error}
      resources: {ref: ConfigMap/settings, path: .data.release, equals: one}
  - name: repair
    commit:
      into: app
      files:
        broken.yaml: ""
        settings.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings}
          data: {release: three}
  - name: recovered
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: three}
        - {ref: Application, path: '.status.conditions // [] | length', equals: 0}
variants:
  - name: invalid-manifest
    summary: One manifest that does not parse holds back the others too.
  - name: missing-folder
    summary: A folder that has left Git is an error, and not an empty source.
    steps:
      - name: break
        commit: {files: {README.md: The folder has moved.}, remove: app}
      - name: reported
        eventually: {app: {sync: Unknown, condition: ComparisonError, message: app path does not exist}}
  - name: failing-tool
    summary: The error of Helm or Kustomize is shown.
    steps:
      - name: break
        commit:
          files:
            app/Chart.yaml: |
              apiVersion: v2
              name: tiny
              version: 0.1.0
            app/templates/fail.yaml: '{{ fail "no greeting is set" }}'
      - name: reported
        eventually: {app: {sync: Unknown, condition: ComparisonError, message: no greeting is set}}
    insert:
      reported:
        - name: break-kustomize
          commit: {files: {app/kustomization.yaml: "resources: [not-there.yaml]"}, remove: [app/Chart.yaml, app/templates]}
        - name: kustomize-reported
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: not-there.yaml}}
    omit: [sync-anyway, sync-refused, repair, recovered]
  - name: empty-folder
    summary: A folder without manifests is no error, so its objects are pruned.
    control: true
    steps:
      - name: break
        commit: {files: {app/README.md: Nothing is left here.}, remove: ConfigMap/settings}
      - name: reported
        eventually: {app: {sync: Synced, operation: Succeeded}, resources: {ref: ConfigMap/settings, absent: true}}
    omit: [left-alone, sync-anyway, sync-refused, repair, recovered]
