apiVersion: argocd-conformance/v1
kind: Scenario
name: directory-skip-file
summary: A file is passed over if it carries the comment that says so.
labels: [sources]
features: [directory-skip-file]
application:
  spec: {source: {directory: {recurse: true}}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: settings
      files:
        first-line.yaml: |
          # +argocd:skip-file-rendering
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: first-line}
        last-line.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: last-line}
          # +argocd:skip-file-rendering
        second-document.yml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: before-the-comment}
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: beside-the-comment} # +argocd:skip-file-rendering
          data: {more: follows}
        inner/nested.yaml: "# +argocd:skip-file-rendering\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: nested}"
        object.json: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "json"}, "data": {"note": "# +argocd:skip-file-rendering"}}'
        program.jsonnet: "# +argocd:skip-file-rendering\nerror 'never evaluated'"
        unparsable.yaml: "# +argocd:skip-file-rendering\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: never-closed"
  - name: selected
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: {ref: Application, path: &names '[.status.resources[].name] | sort', equals: [settings]}
variants:
  - name: marked
    summary: The comment counts wherever it is, in a file of any kind and at any depth.
  - name: other-comment
    summary: A file with any other comment is deployed.
    control: true
    steps:
      - name: install
        commit:
          fixture: settings
          files:
            commented.yaml: |
              # +argocd:please-render
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: commented}
      - name: selected
        eventually: {app: *synced, resources: {ref: Application, path: *names, equals: [commented, settings]}}
