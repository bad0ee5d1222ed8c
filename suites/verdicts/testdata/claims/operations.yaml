# In each scenario the variant "holds" makes a true claim, and "fails" a false one.
apiVersion: argocd-conformance/v1
kind: Scenario
name: rollback
summary: A selective sync applies one object, and a rollback undoes it.
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: sync, sync: {}}
  - {name: synced, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - name: change
    commit:
      manifests: {apiVersion: v1, kind: ConfigMap, metadata: {name: later}}
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - {name: select, sync: {resources: ConfigMap/settings}}
  - name: selected
    eventually: {app: {operation: Succeeded}, resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}, {ref: ConfigMap/later, absent: true}]}
  - {name: undo, rollback: {to: synced}}
  - {name: claim, eventually: {app: {operation: Succeeded}, resources: {ref: ConfigMap/settings, path: .data.release, equals: one}}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, eventually: {app: {operation: Succeeded}, resources: {ref: ConfigMap/settings, path: .data.release, equals: two}}}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: order
summary: An earlier wave comes first.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests: {apiVersion: v1, kind: Secret, metadata: {name: late, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
  - {name: synced, eventually: {app: {sync: Synced}}}
  - {name: claim, eventually: {order: [{ref: ConfigMap/settings}, {ref: Secret/late}]}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, eventually: {order: [{ref: Secret/late}, {ref: ConfigMap/settings}]}}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: restart
summary: Both components work on after a restart.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: controller, restart: controller}
  - {name: repo-server, restart: repo-server}
  - {name: change, commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}}
  - {name: claim, eventually: {resources: {ref: ConfigMap/settings, path: .data.release, equals: two}}}
