apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-fetching
summary: What a chart in Git needs from elsewhere is fetched before it is rendered.
labels: [helm]
application:
  spec:
    source: {path: app}
    syncPolicy: {automated: {}}
steps:
  - name: publish
    commit:
      repo: helm
      files:
        published/Chart.yaml: |
          apiVersion: v2
          name: published
          version: 1.0.0
        published/templates/part.yaml: &part |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: {{ .Chart.Name }}}
          data: {charts: "{{ keys (.Values.entries | default dict) | join "," }}"}
  - name: install
    commit:
      files: &files
        app/Chart.yaml: |
          apiVersion: v2
          name: parent
          version: 0.1.0
        app/templates/part.yaml: *part
        sibling/Chart.yaml: |
          apiVersion: v2
          name: sibling
          version: 0.1.0
        sibling/templates/part.yaml: *part
  - name: rendered
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: &names {ref: Application, path: "[.status.resources[].name] | sort", equals: [parent]}
variants:
  - name: no-dependencies
    summary: Charts that are not listed as dependencies are not rendered.
    features: [helm-dependencies]
    control: true
  - name: dependencies
    summary: Dependencies come from a Helm repository, or from another folder, and are fetched anew for each commit.
    features: [helm-dependencies]
    steps:
      - name: install
        commit:
          files:
            <<: *files
            app/Chart.yaml: |
              apiVersion: v2
              name: parent
              version: 0.1.0
              dependencies:
                - {name: published, version: 1.0.0, repository: "scenario://helm"}
                - {name: sibling, version: 0.1.0, repository: "file://../sibling"}
      - name: rendered
        eventually: {app: *synced, resources: {<<: *names, equals: [parent, published, sibling]}}
    insert:
      rendered:
        - name: change-sibling
          commit: {files: {sibling/templates/added.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: added}"}}
        - {name: fetched-anew, eventually: {app: *synced, resources: {<<: *names, equals: [added, parent, published, sibling]}}}
  - name: remote-values
    summary: A values file is fetched from its address, which may have variables and is never taken for a missing file. The Helm repository's index serves as one.
    features: [helm-remote-value-files]
    application: {spec: {source: {helm: {valueFiles: ["scenario://helm/index.yaml"]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: ConfigMap/parent, path: .data.charts, equals: published}}
    insert:
      rendered:
        - {name: serve, commit: {repo: web, files: {for-app.yaml: "entries: {named-for-the-path: 1}"}}}
        - name: use-variable
          editApp: {merge: {spec: {source: {helm: {valueFiles: ["scenario://web/for-$ARGOCD_APP_SOURCE_PATH.yaml"]}}}}}
        - name: substituted
          eventually: {app: *synced, resources: {ref: ConfigMap/parent, path: .data.charts, equals: named-for-the-path}}
        - {name: serve-another, commit: {repo: web, files: {present.yaml: "entries: {not-missing: 1}"}}}
        - name: ignore-missing
          editApp: {merge: {spec: {source: {helm: {valueFiles: ["scenario://web/present.yaml"], ignoreMissingValueFiles: true}}}}}
        - name: still-fetched
          eventually: {app: *synced, resources: {ref: ConfigMap/parent, path: .data.charts, equals: not-missing}}
