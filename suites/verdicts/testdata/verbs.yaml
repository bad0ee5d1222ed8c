# Each action is followed by a true claim and by a false one. Both kinds of check stand on both sides.
apiVersion: argocd-conformance/v1
kind: Scenario
name: commit
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: change, commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}}
  - {name: claim, eventually: {resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, app: {sync: Synced}, resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: sync
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: sync, sync: {}}
  - {name: claim, eventually: {app: {sync: Synced, operation: Succeeded}}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, app: {sync: OutOfSync, operation: Succeeded}}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: refresh
steps:
  - name: install
    commit:
      files:
        Chart.yaml: "{apiVersion: v2, name: dice, version: 1.0.0}"
        templates/roll.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: roll}, data: {eyes: x{{ randAlpha 12 }} }}"
  - {name: sync, sync: {}}
  - {name: installed, eventually: {app: {operation: Succeeded}, resources: [{ref: ConfigMap/roll}]}}
  - {name: render-again, refresh: {hard: true}}
  - {name: claim, eventually: {app: {sync: OutOfSync}}}
variants:
  - name: holds
  # "Synced" would be no false claim: when another case's CRD comes and goes, Argo CD finds the first roll in its cache again.
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, resources: [{ref: ConfigMap/roll, path: .data.eyes, changedSince: installed}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: terminate
steps:
  - name: install
    commit:
      fixture: gate
      patch:
        ref: Job/gate
        merge: {metadata: {annotations: {argocd.argoproj.io/hook: PreSync}}, spec: {template: {metadata: {annotations: {argocd-conformance/run-for: 1h}}}}}
  - {name: sync, sync: {}}
  - {name: terminate, terminate: {}}
  - {name: claim, eventually: {app: {operation: Failed, message: terminated}}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, consistently: {app: {operation: Running}}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: apply
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: apply, apply: {serverSide: true, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {release: applied}}]}}
  - {name: claim, eventually: {app: {sync: OutOfSync}, resources: [{ref: ConfigMap/settings, path: .data.release, equals: applied}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, app: {sync: Synced}}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: edit
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: drift, edit: {ref: ConfigMap/settings, merge: {data: {release: edited}}}}
  - {name: claim, consistently: {app: {sync: OutOfSync}, resources: [{ref: ConfigMap/settings, path: .data.release, equals: edited}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: delete
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: delete, delete: {ref: ConfigMap/settings}}
  - {name: claim, eventually: {app: {sync: OutOfSync}, resources: [{ref: ConfigMap/settings, absent: true}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, app: {sync: Synced}}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: load
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: autoscaled-api}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: load, load: {target: Deployment/api, cpu: "2"}}
  - {name: scaled, eventually: {resources: [{ref: Deployment/api, path: .spec.replicas, atLeast: 3}]}}
  - {name: claim, eventually: {resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, consistently: {since: load, resources: [{ref: Deployment/api, path: .spec.replicas, equals: 2}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: webhook
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: webhook, webhook: {kind: ConfigMap, merge: {data: {release: mutated}}}}
  - {name: install, commit: {fixture: settings}}
  - {name: claim, eventually: {resources: [{ref: ConfigMap/settings, path: .data.release, equals: mutated}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: create-app
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: second, app: second, createApp: {}}
  - {name: claim, app: second, eventually: {app: {condition: SharedResourceWarning}}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, app: second, eventually: {within: 2s, resources: [{ref: Application, absent: true}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: edit-app
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: self-heal, editApp: {merge: {spec: {syncPolicy: {automated: {selfHeal: true}}}}}}
  - {name: drift, edit: {ref: ConfigMap/settings, merge: {data: {release: edited}}}}
  - {name: claim, eventually: {resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, consistently: {resources: [{ref: ConfigMap/settings, path: .data.release, equals: edited}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: delete-app
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: delete, deleteApp: {}}
  - {name: claim, consistently: {resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, resources: [{ref: Application}]}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: upgrade
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: upgrade, upgrade: {}}
  - {name: change, commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}}
  - {name: deployed, eventually: {resources: [{ref: ConfigMap/settings, path: .data.release, equals: two}]}}
  - {name: claim, eventually: {resources: [{ref: ConfigMap/settings, path: '.metadata.annotations["argocd.argoproj.io/tracking-id"]', matches: .}]}}
variants:
  - name: holds
  - name: fails
    steps: [{name: claim, eventually: {within: 2s, resources: [{ref: ConfigMap/settings, path: '.metadata.annotations["argocd.argoproj.io/tracking-id"]', absent: true}]}}]
