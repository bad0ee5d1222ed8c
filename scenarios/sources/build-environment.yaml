apiVersion: argocd-conformance/v1
kind: Scenario
name: build-environment
summary: Variables that describe the app are substituted into the options of its tool.
labels: [sources]
application:
  spec:
    source: {path: app, targetRevision: main}
    syncPolicy: {automated: {prune: true}}
steps:
  # The revision and the app's name go into the names of objects, because there the Application can be checked against itself.
  - name: install
    commit:
      files:
        app/seen.jsonnet: |
          function(revision='none', given='')
            { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'at-' + revision, labels: { shows: 'variables' } }, data: { given: given, repository: 'scenario://repo' } }
  - name: substituted
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: {ref: ConfigMap/at-none, path: .data.given, equals: ARGOCD_APP_NAME ARGOCD_APP_REVISION_SHORT ()}
variants:
  - name: no-variable
    summary: A name without a dollar sign stays as it is, and an unknown variable is empty.
    features: [build-environment, build-environment-escape, build-environment-short-revision]
    control: true
    application:
      spec: {source: {directory: {jsonnet: {tlas: [{name: given, value: ARGOCD_APP_NAME ARGOCD_APP_REVISION_SHORT ($NO_SUCH_VARIABLE)}]}}}}
  - name: no-newer-variable
    summary: The names of the newer variables stay as they are without a dollar sign.
    features: [build-environment-short-revision-8, build-environment-project]
    control: true
    application:
      spec: {source: {directory: {jsonnet: {tlas: [{name: given, value: &newer ARGOCD_APP_REVISION_SHORT_8 ARGOCD_APP_PROJECT_NAME}]}}}}
    steps:
      - name: substituted
        eventually: {app: *synced, resources: {ref: ConfigMap/at-none, path: .data.given, equals: *newer}}
  - name: jsonnet
    summary: Jsonnet's arguments and external variables get the variables, and the revision follows a new commit.
    features: [build-environment]
    application:
      spec:
        source:
          directory:
            jsonnet:
              tlas:
                - {name: revision, value: "'$ARGOCD_APP_REVISION'", code: true}
                - {name: given, value: "${ARGOCD_APP_SOURCE_PATH} $ARGOCD_APP_SOURCE_TARGET_REVISION $ARGOCD_APP_NAMESPACE $ARGOCD_APP_SOURCE_REPO_URL"}
              extVars: [{name: app, value: $ARGOCD_APP_NAME}, {name: folder, value: "'$ARGOCD_APP_SOURCE_PATH'", code: true}]
    steps:
      - name: substituted
        eventually:
          app: *synced
          resources:
            - &named-for-revision {ref: Application, path: '.status.resources[0].name == "at-" + .status.sync.revision', equals: true}
            - ref: ConfigMap
              selector: shows=variables
              path: '.data.given == "app main \(.metadata.namespace) \(.data.repository)"'
              equals: true
    insert:
      substituted:
        - name: read-external-variable
          commit:
            files:
              app/then.jsonnet: "function(revision, given) { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'of-' + std.extVar('app') + '-' + std.extVar('folder') } }"
        - name: substituted-again
          eventually:
            app: *synced
            resources:
              - *named-for-revision
              - {ref: Application, path: '.status.resources[1].name == "of-" + .metadata.name + "-app"', equals: true}
  - name: helm
    summary: Helm's parameters get the variables, with or without forceString, and its values do not.
    features: [build-environment]
    application:
      spec:
        source:
          helm:
            valuesObject: {literal: $ARGOCD_APP_SOURCE_PATH}
            parameters:
              - {name: plain, value: $ARGOCD_APP_SOURCE_PATH}
              - {name: forced, value: "${ARGOCD_APP_SOURCE_TARGET_REVISION}", forceString: true}
              - {name: app, value: $ARGOCD_APP_NAME}
              - {name: revision, value: $ARGOCD_APP_REVISION, forceString: true}
              - {name: escaped, value: $$ARGOCD_APP_NAME}
    steps:
      - name: install
        commit:
          files:
            app/Chart.yaml: |
              apiVersion: v2
              name: tiny
              version: 0.1.0
            app/templates/seen.yaml: |
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: seen}
              data: {{ omit .Values "app" "revision" | toJson }}
              ---
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: of-{{ .Values.app }}-{{ .Values.revision }}}
      - name: substituted
        eventually:
          app: *synced
          resources:
            - {ref: ConfigMap/seen, path: .data, equals: {plain: app, forced: main, escaped: $ARGOCD_APP_NAME, literal: $ARGOCD_APP_SOURCE_PATH}}
            - {ref: Application, path: '.status.resources[0].name == "of-\(.metadata.name)-\(.status.sync.revision)"', equals: true}
  - name: escape
    summary: Two dollar signs give one, and what follows is not substituted.
    features: [build-environment-escape]
    application: {spec: {source: {directory: {jsonnet: {tlas: [{name: given, value: $$ARGOCD_APP_NAME}]}}}}}
    steps:
      - name: substituted
        eventually: {app: *synced, resources: {ref: ConfigMap/at-none, path: .data.given, equals: $ARGOCD_APP_NAME}}
  - name: short-revision
    summary: The short revision has seven characters.
    features: [build-environment-short-revision]
    application: {spec: {source: {directory: {jsonnet: {tlas: [{name: revision, value: $ARGOCD_APP_REVISION_SHORT}]}}}}}
    steps:
      - name: substituted
        eventually:
          app: *synced
          resources: {ref: Application, path: '.status.resources[0].name == "at-" + .status.sync.revision[:7]', equals: true}
  - name: short-revision-8
    summary: The other short revision has eight characters.
    features: [build-environment-short-revision-8]
    application: {spec: {source: {directory: {jsonnet: {tlas: [{name: revision, value: $ARGOCD_APP_REVISION_SHORT_8}]}}}}}
    steps:
      - name: substituted
        eventually:
          app: *synced
          resources: {ref: Application, path: '.status.resources[0].name == "at-" + .status.sync.revision[:8]', equals: true}
  - name: project
    summary: The project's name is a variable too.
    features: [build-environment-project]
    application: {spec: {source: {directory: {jsonnet: {tlas: [{name: given, value: $ARGOCD_APP_PROJECT_NAME}]}}}}}
    steps:
      - name: substituted
        eventually: {app: *synced, resources: {ref: ConfigMap/at-none, path: .data.given, equals: default}}
    insert:
      substituted:
        - name: add-project
          apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: in-a-variable}, spec: {sourceRepos: ["*"], destinations: [{}]}}]}
        - {name: move, editApp: {merge: {spec: {project: in-a-variable}}}}
        # Renderings are cached whatever the project, so only a new commit is sure to leave the old one behind.
        - {name: render-again, commit: {files: {app/README.md: moved}}}
        - {name: moved, eventually: {app: *synced, resources: {ref: ConfigMap/at-none, path: .data.given, equals: in-a-variable}}}
  - name: kube-version
    summary: The version of Kubernetes is a variable too, as the documentation says of every tool.
    features: [build-environment]
    application: {spec: {source: {directory: {jsonnet: {tlas: [{name: given, value: ($KUBE_VERSION)}]}}}}}
    steps:
      - name: substituted
        eventually: {app: *synced, resources: {ref: ConfigMap/at-none, path: .data.given, matches: '^\(1\.\d+'}}
    known:
      - cause: defect
        failsAt: substituted
        matching: {resources: {ref: ConfigMap/at-none, path: .data.given, equals: ()}}
        symptom: Only plugins get KUBE_VERSION and KUBE_API_VERSIONS, so for Helm, Jsonnet and Kustomize they are empty.
        advice: In a chart, read .Capabilities. Otherwise write the version into the Application.
