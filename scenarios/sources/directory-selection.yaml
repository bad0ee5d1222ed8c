apiVersion: argocd-conformance/v1
kind: Scenario
name: directory-selection
summary: A plain source deploys exactly the files that its path and options select.
labels: [sources]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        a.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: a}
        b.yml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: b}
        c.json: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}}'
        east/d.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: d}
        east/deep/e.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: e}
        west/f.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: f}
  - name: selected
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: {ref: Application, path: &names '[.status.resources[].name] | sort', equals: [a, b, c]}
variants:
  - name: default
    summary: Without options, all manifests at the top of the folder are deployed, and none below.
    features: [source-path, directory-recurse, directory-include, directory-exclude]
    control: true
  - name: path
    summary: With a path, only that folder is deployed, and another path takes effect without a commit.
    features: [source-path]
    application: {spec: {source: {path: east}}}
    steps:
      - name: selected
        eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [d]}}
    insert:
      selected:
        - {name: other-path, editApp: {merge: {spec: {source: {path: west}}}}}
        - {name: other-selected, eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [f]}}}
  - name: recurse
    summary: With recurse, folders at every depth are deployed, with files of each ending.
    features: [directory-recurse]
    application: {spec: {source: {directory: {recurse: true}}}}
    steps:
      - name: selected
        eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [a, b, c, d, e, f]}}
    insert:
      selected:
        - name: add-other-endings
          commit:
            files:
              west/g.yml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: g}"
              west/far/down/below/h.json: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "h"}}'
        - {name: all-selected, eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [a, b, c, d, e, f, g, h]}}}
  - name: include
    summary: Only files that match one of the included patterns are deployed, and with recurse a pattern may name a folder.
    features: [directory-include]
    application: {spec: {source: {directory: {include: "{*.yml,*.yaml}"}}}}
    steps:
      - name: selected
        eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [a, b]}}
    insert:
      selected:
        - {name: add-program, commit: {files: {draft.jsonnet: error 'never evaluated'}}}
        - {name: name-a-folder-too, editApp: {merge: {spec: {source: {directory: {include: "{c.json,west/*}"}}}}}}
        - {name: not-without-recurse, eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [c]}}}
        - name: include-folder
          editApp: {merge: {spec: {source: {directory: {recurse: true, include: east/*}}}}}
        - name: folder-selected
          eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [d, e]}}
  - name: exclude
    summary: Files that match one of the excluded patterns are left out, even if they are included.
    features: [directory-exclude]
    application: {spec: {source: {directory: {exclude: b.yml}}}}
    steps:
      - name: selected
        eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [a, c]}}
    insert:
      selected:
        - name: include-too
          editApp: {merge: {spec: {source: {directory: {recurse: true, include: "*.yaml", exclude: "{a.yaml,west/*}"}}}}}
        - name: exclude-wins
          eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [d, e]}}
        - name: exclude-only
          editApp: {merge: {spec: {source: {directory: {include: null, exclude: "{c.json,east/*,draft.*}"}}}}}
        - name: add-drafts
          commit: {files: {draft.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: never-closed", draft.jsonnet: error 'never evaluated'}}
        - name: never-read
          eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [a, b, f]}}
  - name: patterns-within-path
    summary: A pattern is matched against the whole path from the source's folder, and not from the root or against the file's name.
    features: [directory-include, directory-exclude]
    application: {spec: {source: {path: east, directory: {recurse: true, include: "{d.yaml,e.yaml}"}}}}
    steps:
      - name: selected
        eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [d]}}
    insert:
      selected:
        - {name: exclude-instead, editApp: {merge: {spec: {source: {directory: {include: null, exclude: "{d.yaml,e.yaml}"}}}}}}
        - {name: the-other-selected, eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [e]}}}
