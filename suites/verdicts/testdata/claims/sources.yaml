# In each scenario the variant "holds" makes a true claim, and "fails" a false one.
apiVersion: argocd-conformance/v1
kind: Scenario
name: moved-tag
summary: A status from before a tag moved is not believed.
application: {spec: {source: {repoURL: "scenario://other", targetRevision: v1}}}
steps:
  - {name: start, commit: {repo: other, fixture: settings}}
  - {name: tag, commit: {repo: other, branch: release, tag: v1, annotated: true}}
  - {name: sync, sync: {}}
  - {name: synced, eventually: {app: {sync: Synced}}}
  - {name: move, commit: {repo: other, tag: v1, patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}}
  - {name: claim, eventually: {app: {sync: OutOfSync}}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, eventually: {app: {sync: Synced}}}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: published-chart
summary: A range follows the Helm repository.
application: {spec: {source: {chart: greeter, targetRevision: 0.x}, syncPolicy: {automated: {}}}}
steps:
  - {name: publish, commit: {repo: helm, fixture: chart}}
  - {name: synced, eventually: {app: {sync: Synced}}}
  - name: again
    commit: {repo: helm, patch: [{file: Chart.yaml, merge: {version: 0.2.0}}, {file: values.yaml, merge: {greeting: bye}}]}
  - {name: claim, eventually: {app: {sync: Synced}, resources: {ref: ConfigMap/settings, path: .data.greeting, equals: bye}}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, eventually: {app: {sync: Synced}, resources: {ref: ConfigMap/settings, path: .data.greeting, equals: hello}}}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: git
summary: Without Git the app cannot be compared, which is no outage of the harness.
application: {spec: {source: {targetRevision: "scenario://commit/install"}, syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: synced, eventually: {app: {sync: Synced}}}
  - {name: follow, editApp: {merge: {spec: {source: {targetRevision: main}}}}}
  - {name: away, git: down}
  - {name: claim, eventually: {app: {sync: Unknown}}}
  - {name: back, git: up}
  - {name: recovered, eventually: {app: {sync: Synced}}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, eventually: {app: {sync: Synced}}}}
