# The fields that v1.yaml lacks. A later version must read this file as it stands.
apiVersion: argocd-conformance/v1
kind: Scenario
name: further-fields
features: [rollback]
application: {metadata: {name: shop}, spec: {source: {repoURL: "scenario://other", targetRevision: 1.x}}}
steps:
  - {name: first, commit: {fixture: settings, repo: other}}
  - {name: second, commit: {files: {notes.txt: text}, repo: other, branch: release, tag: v1.0.0, annotated: true}}
  - {name: third, commit: {fixture: api}}
  - {name: linked, commit: {repo: private, password: frozen-k3y, symlinks: {link.txt: notes.txt}, submodules: {library: "scenario://commit/first"}}}
  - {name: select, sync: {resources: [ConfigMap/settings], skipHooks: true}}
  - {name: undo, rollback: {to: select, prune: true}}
  - {name: crash, restart: controller}
  - {name: away, git: down}
  - {name: drop, delete: {ref: ConfigMap/settings, cluster: second}}
  - name: look
    eventually: {order: [{ref: ConfigMap/settings, cluster: second, absent: true}, {ref: ConfigMap/settings}]}
variants:
  - name: plain
  - {name: default, features: [auto-sync], control: true}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: known-race
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: synced, eventually: {app: {sync: [Synced]}}}
known:
  - {cause: defect, sometimes: true, failsAt: synced, matching: {app: {sync: [OutOfSync]}}}
