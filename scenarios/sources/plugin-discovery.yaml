apiVersion: argocd-conformance/v1
kind: Scenario
name: plugin-discovery
summary: A source goes to the plugin whose rule of discovery matches its folder.
labels: [sources]
features: [plugin-discovery]
settings: {plugins: [plain, trusted, by-name, by-glob, by-command]}
application:
  spec:
    source: {path: web}
    syncPolicy: {automated: {}}
steps:
  - name: install
    commit: {fixture: settings, into: web, files: {a.by-name: ""}}
  - name: outcome
    eventually: {resources: [{ref: ConfigMap/rendered, path: .data.plugin, equals: by-name}]}
variants:
  - name: file-name
  - name: glob
    summary: A glob looks into the folders below. The source may have an empty plugin section.
    application: {spec: {source: {plugin: {}}}}
    steps:
      - {name: install, commit: {fixture: settings, into: web, files: {deep/down/a.by-glob: ""}}}
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/rendered, path: .data.plugin, equals: by-glob}]}}
  - name: command
    summary: A command matches if it prints something. It gets the source's variables.
    application: {spec: {source: {plugin: {env: [{name: DISCOVER, value: "yes"}]}}}}
    steps:
      - {name: install, commit: {fixture: settings, into: web}}
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/rendered, path: .data.plugin, equals: by-command}]}}
  - name: near-misses
    summary: A file name elsewhere, a rule after the first and a command that fails match nothing.
    control: true
    steps:
      - name: install
        commit: {fixture: settings, into: web, files: {deep/a.by-name: "", ../a.by-name: "", a.second-rule: "", a.by-command: "", fail-discovery: ""}}
      - {name: outcome, eventually: {app: {sync: Synced}, resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/rendered, absent: true}]}}
  - name: named
    summary: A plugin that the source names must match too, and no other is asked.
    application: {spec: {source: {plugin: {name: by-glob}}}}
    steps:
      - name: outcome
        eventually:
          app: {condition: ComparisonError, message: "(?i)(couldn't|could not) find cmp-server plugin"}
          resources: [{ref: ConfigMap/rendered, absent: true}]
