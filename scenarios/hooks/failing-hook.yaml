apiVersion: argocd-conformance/v1
kind: Scenario
name: failing-hook
summary: A hook that fails makes the sync fail, even beside one that succeeds, and no later phase runs but SyncFail.
labels: [hooks]
steps:
  # The Job starts no pod, and so fails at its deadline.
  - name: install
    commit:
      fixture: gate
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: sibling}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: after, annotations: {argocd.argoproj.io/hook: PostSync, argocd.argoproj.io/sync-wave: "1"}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: on-failure, annotations: {argocd.argoproj.io/hook: SyncFail}}}
      patch: {ref: Job/gate, merge: {spec: {parallelism: 0, activeDeadlineSeconds: 1}}}
  - name: manual-sync
    sync: {}
  - name: outcome
    eventually:
      app: {operation: Failed}
      resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/after, absent: true}, {ref: ConfigMap/on-failure}]
variants:
  - name: presync
    summary: After a failed PreSync hook, no manifest is applied.
    features: [hook-presync, hook-syncfail]
    patches:
      install: [{ref: Job/gate, merge: &presync {metadata: {annotations: {argocd.argoproj.io/hook: PreSync}}}}, {ref: ConfigMap/sibling, merge: *presync}]
    steps: &nothing-applied
      - name: outcome
        eventually:
          app: {operation: Failed}
          resources: [{ref: ConfigMap/settings, absent: true}, {ref: ConfigMap/after, absent: true}, {ref: ConfigMap/on-failure}]
  - name: sync
    summary: After a failed Sync hook, no PostSync hook runs.
    features: [hook-sync, hook-syncfail]
    patches:
      install: [{ref: Job/gate, merge: &sync {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}}}, {ref: ConfigMap/sibling, merge: *sync}]
  - name: postsync
    summary: A failed PostSync hook fails the sync, although everything is applied.
    features: [hook-postsync, hook-syncfail]
    patches:
      install: [{ref: Job/gate, merge: &postsync {metadata: {annotations: {argocd.argoproj.io/hook: PostSync}}}}, {ref: ConfigMap/sibling, merge: *postsync}]
  - name: degraded-object
    summary: An ordinary object that turns Degraded has the same effect.
    features: [hook-postsync, hook-syncfail]
  - name: refused-hook
    summary: So does a PreSync hook that the cluster refuses to create.
    features: [hook-presync, hook-syncfail]
    patches:
      install: [{ref: ConfigMap/sibling, merge: {metadata: {labels: {release: not a label}, annotations: {argocd.argoproj.io/hook: PreSync}}}}]
    steps: *nothing-applied
  - name: health-apart
    summary: The failed hook does not count for the app's health.
    features: [health-ignores-hooks]
    patches:
      install: [{ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostSync}}}}]
    insert:
      outcome: [{name: healthy, consistently: {app: {health: Healthy}}}]
  - name: syncfail
    summary: A manifest that cannot be applied runs the SyncFail hooks too, and if one of those fails the sync simply stays failed.
    features: [hook-syncfail]
    patches:
      install:
        - {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: SyncFail}}}}
        - {ref: ConfigMap/settings, merge: {metadata: {labels: {release: not a label}}}}
    steps:
      - name: outcome
        eventually:
          app: {operation: Failed}
          resources:
            - {ref: ConfigMap/after, absent: true}
            - {ref: ConfigMap/on-failure}
            - {ref: Job/gate, path: '[.status.conditions[]?.type] | index("Failed") != null', equals: true}
  - name: syncfail-when-asked
    summary: A failed selective sync runs no SyncFail hook, and each failed full sync runs it anew.
    features: [hook-syncfail, selective-sync]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: broken, labels: {release: not a label}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: on-failure, annotations: {argocd.argoproj.io/hook: "PostSync,SyncFail"}}}
      - {name: manual-sync, sync: {resources: [ConfigMap/broken]}}
      - {name: outcome, eventually: {app: {operation: Failed}, resources: [{ref: ConfigMap/on-failure, absent: true}]}}
    insert:
      outcome:
        - {name: full-sync, sync: {}}
        - {name: ran, eventually: {app: {operation: Failed}, resources: [{ref: ConfigMap/on-failure}]}}
        - {name: sync-again, sync: {}}
        - {name: ran-again, eventually: {resources: [{ref: ConfigMap/on-failure, path: .metadata.uid, changedSince: ran}]}}
  - name: nothing-fails
    summary: A sync that succeeds runs no SyncFail hook.
    features: [hook-syncfail]
    control: true
    patches:
      install: [{ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: SyncFail}}}}]
    steps:
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/after}, {ref: ConfigMap/on-failure, absent: true}, {ref: Job/gate, absent: true}]
