apiVersion: argocd-conformance/v1
kind: Scenario
name: hook-clean-up
summary: A hook's delete policy decides whether it is deleted after it has succeeded, and after it has failed.
labels: [hooks]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {argocd.argoproj.io/hook: Sync}}}]
  - name: first-sync
    sync: {}
  - name: after-success
    eventually:
      app: {operation: Succeeded}
      resources: [{ref: ConfigMap/hook, path: .metadata.deletionTimestamp == null, equals: true}]
  # The Job starts no pod, and so fails at its deadline.
  - name: add-failing-hook
    commit:
      fixture: gate
      remove: ConfigMap/hook
      patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}, spec: {parallelism: 0, activeDeadlineSeconds: 1}}}
  - name: second-sync
    sync: {}
  - name: after-failure
    eventually:
      app: {operation: Failed}
      resources: [{ref: Job/gate, path: .metadata.deletionTimestamp == null, equals: true}]
variants:
  - name: no-policy
    summary: Without a policy, it stays either way, whatever Helm's delete timeout says.
    features: [hook-delete-succeeded, hook-delete-failed, helm-hook-delete-policy]
    control: true
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {helm.sh/hook-delete-timeout: "0"}}}}]
  - name: succeeded
    summary: With HookSucceeded, it is deleted only after a success.
    features: [hook-delete-succeeded]
    patches:
      install: [{ref: ConfigMap/hook, merge: &succeeded {metadata: {annotations: {argocd.argoproj.io/hook-delete-policy: HookSucceeded}}}}]
      add-failing-hook: [{ref: Job/gate, merge: *succeeded}]
    steps: &gone-after-success
      - &deleted-after-success
        name: after-success
        eventually:
          app: {operation: Succeeded}
          resources:
            - {ref: Application, path: '.status.operationState.syncResult.resources[] | select(.name == "hook") | .hookPhase', equals: Succeeded}
            - {ref: ConfigMap/hook, absent: true}
  - name: succeeded-in-other-phases
    summary: That holds for PreSync and PostSync hooks too, and for one with a generated name.
    features: [hook-delete-succeeded]
    omit: [add-failing-hook, second-sync, after-failure]
    steps:
      - name: install
        commit:
          fixture: settings
          manifests:
            - {apiVersion: v1, kind: Secret, metadata: {name: before, annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: HookSucceeded}}}
          files:
            after.yaml: |
              apiVersion: v1
              kind: Secret
              metadata: {generateName: after-, annotations: {argocd.argoproj.io/hook: PostSync, argocd.argoproj.io/hook-delete-policy: HookSucceeded}}
      - name: after-success
        eventually:
          app: {operation: Succeeded}
          resources:
            - {ref: Application, path: "[.status.operationState.syncResult.resources[].hookType | values]", equals: [PreSync, PostSync]}
            - {ref: Secret, absent: true}
  - name: succeeded-before-the-manifests
    summary: It holds for a PreSync Job too, in a sync that ends with ordinary objects.
    features: [hook-delete-succeeded]
    omit: [add-failing-hook, second-sync, after-failure]
    steps:
      - name: install
        commit:
          fixture: gate
          patch:
            ref: Job/gate
            merge: {metadata: {annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: HookSucceeded, argocd.argoproj.io/sync-wave: "-1"}}}
      - name: after-success
        eventually:
          app: {operation: Succeeded}
          order: [{ref: Job/gate, path: .status.succeeded, equals: 1}, {ref: Job/gate, absent: true}]
  - name: failed
    summary: With HookFailed, it is deleted only after a failure.
    features: [hook-delete-failed]
    patches:
      install: [{ref: ConfigMap/hook, merge: &failed {metadata: {annotations: {argocd.argoproj.io/hook-delete-policy: HookFailed}}}}]
      add-failing-hook: [{ref: Job/gate, merge: *failed}]
    steps: &gone-after-failure
      - &deleted-after-failure
        name: after-failure
        eventually:
          app: {operation: Failed}
          resources:
            - {ref: Application, path: '.status.operationState.syncResult.resources[] | select(.name == "gate") | .hookPhase', equals: Failed}
            - {ref: Job/gate, absent: true}
  - name: either-way
    summary: With both policies it is deleted either way, here as a PostSync hook that succeeds and a PreSync hook that fails.
    features: [hook-delete-succeeded, hook-delete-failed]
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostSync, argocd.argoproj.io/hook-delete-policy: "HookFailed,HookSucceeded"}}}}]
      add-failing-hook: [{ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: "HookSucceeded,HookFailed"}}}}]
    steps: [*deleted-after-success, *deleted-after-failure]
  - name: helm-succeeded
    summary: Helm's hook-succeeded acts like HookSucceeded.
    features: [helm-hook-delete-policy]
    patches:
      install: [{ref: ConfigMap/hook, merge: &helm-succeeded {metadata: {annotations: {helm.sh/hook-delete-policy: hook-succeeded}}}}]
      add-failing-hook: [{ref: Job/gate, merge: *helm-succeeded}]
    steps: *gone-after-success
  - name: helm-failed
    summary: Helm's hook-failed acts like HookFailed.
    features: [helm-hook-delete-policy]
    patches:
      install: [{ref: ConfigMap/hook, merge: &helm-failed {metadata: {annotations: {helm.sh/hook-delete-policy: hook-failed}}}}]
      add-failing-hook: [{ref: Job/gate, merge: *helm-failed}]
    steps: *gone-after-failure
