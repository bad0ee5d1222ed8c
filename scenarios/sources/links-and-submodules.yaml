apiVersion: argocd-conformance/v1
kind: Scenario
name: submodules
summary: A repository's submodules are checked out with it.
labels: [sources]
application:
  spec: {source: {directory: {recurse: true}}, syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit: {repo: library, fixture: settings}
  - name: install
    commit:
      files: {.gitmodules: "[submodule \"library\"]\npath = library\nurl = scenario://library\n"}
      submodules: {library: "scenario://commit/publish"}
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: own}}]
  - name: installed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/own}, {ref: ConfigMap/settings}]
variants:
  - name: checked-out
    summary: A submodule stays at the commit that the repository names, and brings its own submodules.
    features: [git-submodules]
    insert:
      installed:
        - {name: publish-inner, commit: {repo: inner, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: inner}}]}}
        - name: nest
          commit:
            repo: library
            files: {.gitmodules: "[submodule \"inner\"]\npath = inner\nurl = scenario://inner\n"}
            submodules: {inner: "scenario://commit/publish-inner"}
            patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
        - {name: move-on, commit: {repo: library, patch: {ref: ConfigMap/settings, merge: {data: {release: three}}}}}
        - {name: update, commit: {submodules: {library: "scenario://commit/nest"}}}
        - {name: updated, eventually: {app: *synced, resources: [{ref: ConfigMap/inner}, {ref: ConfigMap/settings, path: .data.release, equals: two}]}}
  - name: turned-off
    summary: With reposerver.enable.git.submodule false, the folder stays empty.
    control: true
    features: [git-submodules]
    settings: {params: {reposerver.enable.git.submodule: "false"}}
    steps:
      - {name: installed, eventually: {app: *synced, resources: [{ref: ConfigMap/own}, {ref: ConfigMap/settings, absent: true}]}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: symbolic-links
summary: A symbolic link may lead to any file of its repository, and to none outside it.
labels: [sources]
features: [out-of-bounds-symlinks]
application:
  spec: {source: {path: app}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      files: &files {shared/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      symlinks: {app/settings.yaml: ../shared/settings.yaml, unused/link: ../../elsewhere}
  - name: outcome
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}]}
variants:
  - name: inside
    summary: A link within the repository is followed.
    control: true
    steps:
      - {name: install, commit: {files: *files, symlinks: {app/settings.yaml: ../shared/settings.yaml}}}
  - name: outside
    summary: A link that leads out makes the whole repository unusable, even if no app reads it.
    steps:
      - {name: outcome, eventually: {app: {sync: Unknown, condition: ComparisonError, message: out-of-bounds symlinks}}}
