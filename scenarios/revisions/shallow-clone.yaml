apiVersion: argocd-conformance/v1
kind: Scenario
name: shallow-clone
summary: With a depth of one, the repo-server fetches the commit that an app needs and none before it.
labels: [revisions]
features: [shallow-clone]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: declare-repository
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: shallow-clone, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: {type: git, url: "scenario://repo", depth: "1"}
  - name: first
    commit: {fixture: settings}
  - name: installed
    eventually: {app: &synced {sync: Synced, operation: Succeeded}}
  # In this file Git lists the commits whose parents it has not fetched.
  - name: second
    commit:
      files: {cut.jsonnet: "[{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: hash } } for hash in std.split(importstr '.git/shallow', '\\n') if hash != '']"}
  - name: outcome
    eventually:
      app: *synced
      resources: {ref: Application, path: '.status | .sync.revision as $hash | any(.resources[]; .name == $hash)', equals: true}
variants:
  - name: depth-one
    summary: That holds for the tip of a branch, and for an older commit that the app is pinned to.
    insert:
      outcome:
        # The harness serves a commit by its hash only if a ref names it.
        - {name: older, commit: {branch: side, tag: older, files: {README.md: older}}}
        - {name: newer, commit: {branch: side, files: {README.md: newer}}}
        - {name: pin, editApp: {merge: {spec: {source: {targetRevision: "scenario://commit/older"}}}}}
        - name: cut-there
          eventually: {app: *synced, resources: {ref: Application, path: '.spec.source.targetRevision as $hash | any(.status.resources[]; .name == $hash)', equals: true}}
  - name: whole-history
    summary: Without a depth, the history is not cut.
    control: true
    omit: [declare-repository]
    steps:
      - {name: outcome, eventually: {app: {condition: ComparisonError, message: "couldn't open import .*shallow"}}}
