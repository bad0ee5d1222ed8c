# Every field of argocd-conformance/v1. Users keep such files, so add to this one and change nothing in it.
apiVersion: argocd-conformance/v1
kind: Scenario
name: every-field
summary: Every field is read.
links: [https://example.com/issues/1]
labels: [frozen]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
settings:
  config: {application.resourceTrackingMethod: annotation}
  params: {controller.diff.server.side: "false"}
timers: {selfHeal: 2s, reconcile: 1m0s, waveDelay: 0s, retry: stock}
comparisons: periodic
steps:
  - name: install
    commit:
      fixture: api
      from: chart
      files: {notes.txt: Grüße, old.txt: gone}
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: one}}]
      patch:
        - {ref: ConfigMap/settings, merge: {data: {b: two}}, jq: .data.c = .data.b}
        - {file: values.yaml, merge: {replicas: 3}}
      remove: [old.txt]
      into: app
  - name: installed
    premise: true
    eventually:
      within: 1m30s
      app: {sync: [Synced], health: [Healthy, Progressing], operation: [Succeeded]}
  - {name: peak, load: {target: Deployment.apps/api, cpu: 500m}}
  - {name: ask, sync: {prune: true, dryRun: true, force: true, options: [Replace=true]}}
  - {name: stop, terminate: {}}
  - {name: look, refresh: {hard: true}}
  - name: bypass
    apply:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: live, namespace: away}}]
      serverSide: true
      manager: operator
  - name: drift
    edit: {ref: Deployment/api, namespace: away, merge: {status: {replicas: 1}}, jq: .status.replicas += 1, manager: operator, status: true}
  - {name: lose, delete: {ref: ConfigMap/live, namespace: away, orphan: true}}
  - {name: second, app: other, createApp: {spec: {source: {path: app}}}}
  - {name: relax, app: other, editApp: {merge: {spec: {syncPolicy: null}}, jq: .spec.source.path = "."}}
  - {name: retire, app: other, deleteApp: {}}
  - {name: mutate, webhook: {kind: Deployment, merge: {metadata: {labels: {seen: "true"}}}, jq: .spec.paused = false}}
  - {name: bump, upgrade: {}}
  - name: held
    consistently:
      since: installed
      comparisons: 5
      app: {newOperations: {atLeast: 0, atMost: 2}, newHistory: {atMost: 1}}
      resources:
        - {ref: Pod, selector: app=api, namespace: away, count: {atLeast: 1}}
        - {ref: Job/gate, absent: true}
        - {ref: Deployment/api, path: .spec.replicas, equals: 2, matches: ^2$, atLeast: 1, atMost: 2.5, sameAs: installed}
        - {ref: Application, path: .metadata.generation, changedSince: install}
variants:
  - name: plain
    known:
      - cause: change
        argocd: ">=3.0.0 <3.3.2 || 3.4.x"
        from: <3.0.0
        kubernetes: ">=1.30"
        failsAt: held
        matching: {app: {condition: SyncError, message: immutable}}
        symptom: The sync gives up.
        advice: Sync by hand.
        link: https://example.com/issues/2
  - name: other
    summary: All is changed.
    links: [https://example.com/issues/3]
    application: {spec: {syncPolicy: {automated: {prune: true}}}}
    settings: {params: {controller.diff.server.side: "true"}}
    timers: {selfHeal: stock}
    comparisons: forced
    patches:
      install: [{ref: ConfigMap/settings, merge: {data: {a: null}}}]
    steps: [{name: ask, refresh: {}}]
    insert:
      ask: [{name: asked, eventually: {resources: [{ref: ConfigMap/settings}]}}]
    omit: [stop, peak]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: long-forms
steps:
  - {name: install, commit: {fixture: api}}
  - {name: ask, sync: {}}
  - {name: synced, eventually: {app: {sync: [Synced], newHistory: {atLeast: 1, atMost: 1}}, resources: [{ref: Pod}]}}
known: [{cause: defect, failsAt: synced, matching: {app: {sync: [OutOfSync]}}}]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: short-forms
steps:
  - {name: install, commit: {fixture: api}}
  - name: ask
    sync:
  - {name: synced, eventually: {app: {sync: Synced, newHistory: 1}, resources: {ref: Pod}}}
