apiVersion: argocd-conformance/v1
kind: Scenario
name: plugin-rendering
summary: A config management plugin renders a source in its folder, with the variables and the files that it is due.
labels: [sources]
features: [config-management-plugins]
settings: {plugins: [plain, trusted, by-name, by-glob, by-command]}
application:
  spec:
    source: {path: apps/web, plugin: {name: plain}}
    syncPolicy: {automated: {prune: true, allowEmpty: true}}
steps:
  - name: install
    commit:
      fixture: settings
      into: apps/web
      files: {notes.txt: "", ../other/notes.txt: ""}
  - name: rendered
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap, path: .metadata.name, matches: ^(rendered|kube-root-ca.crt)$}
        - {ref: ConfigMap/rendered, path: .data.plugin, equals: plain}
        - {ref: ConfigMap/rendered, path: .data.files, matches: '(?s)made-by-init-0.*notes.txt'}
variants:
  - name: by-name
    summary: Init runs first in the same folder, and only what generate writes to its standard output is deployed.
  - name: versioned
    summary: A plugin with a version is called by both, and not by its name alone.
    application: {spec: {source: {plugin: {name: trusted-v1}}}}
    steps:
      - {name: rendered, eventually: {resources: [{ref: ConfigMap/rendered, path: .data.plugin, equals: trusted}]}}
    insert:
      rendered:
        - {name: drop-version, editApp: {merge: {spec: {source: {plugin: {name: trusted}}}}}}
        - {name: not-found, eventually: {app: {condition: ComparisonError, message: "(?i)(couldn't|could not) find cmp-server plugin"}}}
  - name: not-named
    summary: A plugin without a rule of discovery renders no source that does not name it.
    control: true
    features: [config-management-plugins, plugin-discovery]
    application: {spec: {source: {plugin: null}}}
    steps:
      - {name: rendered, eventually: {app: {sync: Synced}, resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/rendered, absent: true}]}}
  - name: failure
    summary: An exit code from either command fails the rendering, and the condition has the command's error output.
    insert:
      rendered:
        - {name: break-generate, commit: {files: {apps/web/fail: ""}}}
        - {name: generate-failed, eventually: {app: {sync: Unknown, message: "exit status 1: this is no manifest: .\\sgenerate was asked to fail"}}}
        - {name: break-init, commit: {files: {apps/web/fail-init: ""}, remove: [apps/web/fail]}}
        - {name: init-failed, eventually: {app: {sync: Unknown, message: "exit status 1: init was asked to fail"}}}
  - name: blank
    summary: If it prints nothing and succeeds, everything is pruned.
    insert:
      rendered:
        - {name: print-nothing, commit: {files: {apps/web/blank: ""}}}
        - {name: pruned, eventually: {app: {sync: Synced}, resources: [{ref: ConfigMap/rendered, absent: true}]}}
  - name: variables
    summary: Both commands get the source's variables, in whose values the build environment is filled in.
    features: [plugin-variables]
    application: {spec: {source: {plugin: {env: [{name: COLOUR, value: blue}, {name: REV, value: "at-$ARGOCD_APP_REVISION in ${ARGOCD_APP_SOURCE_PATH} for $$5"}]}}}}
    steps:
      - name: rendered
        eventually:
          resources:
            - {ref: ConfigMap/rendered, path: .data.variables, matches: '(?m)^ARGOCD_ENV_COLOUR=blue\nARGOCD_ENV_REV=at-[0-9a-f]{40} in apps/web for \$5$'}
            - {ref: ConfigMap/rendered, path: .data.files, matches: made-by-init-2}
  - name: parameters
    features: [plugin-parameters]
    application:
      spec: {source: {plugin: {parameters: [{name: own-text, string: one}, {name: files, array: [a, b]}, {name: set, map: {image.tag: v2}}]}}}
    steps:
      - name: rendered
        eventually:
          resources:
            - ref: ConfigMap/rendered
              path: '.data.variables | capture("ARGOCD_APP_PARAMETERS=(?<json>.*)").json | fromjson'
              equals: [{name: own-text, string: one}, {name: files, array: [a, b]}, {name: set, map: {image.tag: v2}}]
            - {ref: ConfigMap/rendered, path: '[.data.variables | scan("PARAM_.*")]', equals: [PARAM_FILES_0=a, PARAM_FILES_1=b, PARAM_OWN_TEXT=one, PARAM_SET_IMAGE_TAG=v2]}
  - name: defaults
    summary: Otherwise it gets the build environment alone, no announced parameter, and the whole repository.
    control: true
    features: [plugin-variables, plugin-parameters, plugin-exclusions, plugin-generate-paths]
    application: &annotated {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .}}}
    steps:
      - name: rendered
        eventually:
          resources:
            - ref: ConfigMap/rendered
              path: .data.variables
              matches: '(?s)ARGOCD_APP_NAME=plugin.*_NAMESPACE=plugin.*_REVISION=\w{40}\n.*_SOURCE_PATH=apps/web\n.*_REPO_URL=http.*_TARGET_REVISION=main\nKUBE_API_VERSIONS=.*apps/v1.*KUBE_VERSION=1\.'
            - {ref: ConfigMap/rendered, path: '.data.variables | test("ARGOCD_ENV_|PARAM_|announced")', equals: false}
            - {ref: ConfigMap/rendered, path: .data.above, matches: other/notes.txt}
  - name: exclusions
    features: [plugin-exclusions]
    settings: &narrowed {params: {reposerver.plugin.tar.exclusions: ".git/*;apps/*/*.txt", reposerver.plugin.use.manifest.generate.paths: "true"}}
    steps:
      - {name: rendered, eventually: {resources: [{ref: ConfigMap/rendered, path: '.data.files | [test("settings.yaml"), test("notes.txt")]', equals: [true, false]}]}}
  - name: generate-paths
    features: [plugin-generate-paths]
    settings: *narrowed
    application: *annotated
    steps:
      - {name: rendered, eventually: {resources: [{ref: ConfigMap/rendered, path: '.data.above | [test("settings.yaml"), test("other")]', equals: [true, false]}]}}
  - name: file-modes
    features: [plugin-file-modes]
    application: &trusted {spec: {source: {plugin: {name: trusted-v1}}}}
    steps:
      - &with-script {name: install, commit: {into: apps/web, files: {notes.txt: ""}, executables: {build.sh: ""}}}
      - {name: rendered, eventually: {resources: [{ref: ConfigMap/rendered, path: .data.executables, equals: "./build.sh\n"}]}}
  - name: modes-reset
    summary: Otherwise no file is executable.
    control: true
    features: [plugin-file-modes]
    steps:
      - *with-script
      - {name: rendered, eventually: {resources: [{ref: ConfigMap/rendered, path: '.data | [(.files | test("build.sh")), .executables]', equals: [true, ""]}]}}
  - name: git-credentials
    features: [plugin-git-credentials]
    application: *trusted
    insert:
      install: &protect
        - name: credentials
          apply:
            manifests:
              - apiVersion: v1
                kind: Secret
                metadata: {name: plugin-rendering, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
                stringData: {url: "scenario://repo", username: us3r, password: plugin-k3y}
        - {name: protect, commit: {password: plugin-k3y, files: {apps/web/read-git: ""}}}
    steps:
      - {name: rendered, eventually: {resources: [{ref: ConfigMap/rendered, path: .data.git, matches: refs/heads/main}]}}
  - name: no-git-credentials
    summary: Otherwise Git refuses the plugin.
    control: true
    features: [plugin-git-credentials]
    insert: {install: *protect}
    steps:
      - {name: rendered, eventually: {resources: [{ref: ConfigMap/rendered, path: .data.git, matches: could not read Username}]}}
