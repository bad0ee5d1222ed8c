apiVersion: argocd-conformance/v1
kind: Scenario
name: hook-runs-again
summary: A hook's name and delete policy decide what becomes of its last run when it runs again.
labels: [hooks]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: hook, labels: {role: hook}, annotations: {argocd.argoproj.io/hook: PreSync}}}]
  - name: first-sync
    sync: {}
  - name: ran
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap, selector: role=hook, count: 1}]
  - name: second-sync
    sync: {}
  - name: outcome
    eventually:
      app: *synced
      resources: [{ref: ConfigMap/hook, path: .metadata.uid, changedSince: ran}]
variants:
  - name: no-policy
    summary: Without a delete policy, the object is deleted and created again.
    features: [hook-delete-before-creation]
  - name: before-creation
    summary: So it is with BeforeHookCreation, here beside another policy.
    features: [hook-delete-before-creation]
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook-delete-policy: "HookFailed,BeforeHookCreation"}}}}]
  - name: every-phase-and-scope
    summary: So it is for a Sync Job and a cluster-scoped PostSync hook, with the policy or without.
    features: [hook-delete-before-creation]
    insert:
      install:
        - name: more-hooks
          commit:
            manifests:
              - apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: hook-runs-again, annotations: {argocd.argoproj.io/hook: PostSync}}
              - apiVersion: batch/v1
                kind: Job
                metadata: {name: hook, annotations: {argocd.argoproj.io/hook: Sync, argocd.argoproj.io/hook-delete-policy: BeforeHookCreation}}
                spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "docker.io/library/busybox:1.36.1", command: ["true"]}]}}}
    steps:
      - name: ran
        eventually: {app: *synced, resources: [{ref: Job/hook}, {ref: ClusterRole/hook-runs-again}]}
      - name: outcome
        eventually:
          app: *synced
          resources: [{ref: Job/hook, path: .metadata.uid, changedSince: ran}, {ref: ClusterRole/hook-runs-again, path: .metadata.uid, changedSince: ran}]
  - name: helm-before-creation
    summary: So it is with Helm's before-hook-creation.
    features: [helm-hook-delete-policy]
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {helm.sh/hook-delete-policy: "hook-failed,before-hook-creation"}}}}]
  - name: other-policy
    summary: With another policy alone, a named hook is applied onto the one object that exists.
    features: [hook-delete-before-creation, hook-generate-name]
    control: true
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook-delete-policy: HookFailed}}}}]
    steps: &same-object
      - name: outcome
        eventually:
          app: *synced
          resources: [{ref: ConfigMap, selector: role=hook, count: 1}, {ref: ConfigMap/hook, path: .metadata.uid, sameAs: ran}]
  - name: helm-other-policy
    summary: So is a Helm hook with another of Helm's policies.
    features: [helm-hook-delete-policy]
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook: null, helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: hook-failed}}}}]
    steps: *same-object
  - name: generated-name
    summary: With generateName, each sync adds an object whose name starts so.
    features: [hook-generate-name]
    steps:
      - name: install
        commit:
          fixture: settings
          files:
            hook.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {generateName: hook-, labels: {role: hook}, annotations: {argocd.argoproj.io/hook: PreSync}}"
      - name: outcome
        eventually:
          app: *synced
          resources: [{ref: ConfigMap, selector: role=hook, count: 2, path: .metadata.name, matches: ^hook-.}]
