apiVersion: argocd-conformance/v1
kind: Scenario
name: hook-annotations
summary: An object's hook annotations decide whether a sync applies it, and in which phases.
labels: [hooks]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: marked}}]
  - name: manual-sync
    sync: {}
  - name: outcome
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/marked, absent: true}]
variants:
  - name: skip
    summary: An object marked Skip is not applied, even if it is a Helm hook, and the app is Synced without it.
    features: [hook-skip]
    steps:
      - name: install
        commit:
          fixture: settings
          manifests:
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: marked, annotations: {argocd.argoproj.io/hook: Skip}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: helm, annotations: {argocd.argoproj.io/hook: Skip, helm.sh/hook: pre-install}}}
      - name: outcome
        eventually:
          app: *synced
          resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/marked, absent: true}, {ref: ConfigMap/helm, absent: true}]
  - name: skip-later
    summary: Once it is marked Skip, an object that is deployed is neither updated nor pruned.
    features: [hook-skip]
    steps:
      - {name: outcome, eventually: {app: *synced, resources: [{ref: ConfigMap/marked}]}}
    insert:
      outcome:
        - name: mark
          commit:
            patch:
              - {ref: ConfigMap/marked, merge: {metadata: {annotations: {argocd.argoproj.io/hook: Skip}}, data: {release: two}}}
              - {ref: ConfigMap/settings, merge: {data: {release: two}}}
        - {name: second-sync, sync: {prune: true}}
        - name: left-alone
          eventually:
            app: {operation: Succeeded}
            resources:
              - {ref: ConfigMap/settings, path: .data.release, equals: two}
              - {ref: ConfigMap/marked, path: "[.data, .metadata.deletionTimestamp]", equals: [null, null]}
  - name: several-phases
    summary: A hook for PreSync,PostSync runs in both, and a list may be longer and have spaces.
    features: [hook-several-phases]
    patches:
      install: [{ref: ConfigMap/marked, merge: {metadata: {annotations: {argocd.argoproj.io/hook: "PreSync,PostSync"}}}}]
    insert:
      install:
        - name: longer-list
          commit: {manifests: [{apiVersion: v1, kind: Secret, metadata: {name: thrice, annotations: {argocd.argoproj.io/hook: "PostSync, PreSync, Sync"}}}]}
    steps:
      - name: outcome
        eventually:
          app: *synced
          resources:
            - {ref: ConfigMap/marked}
            - {ref: Application, path: &phases '[.status.operationState.syncResult.resources[] | select(.name == "marked") | .syncPhase]', equals: [PreSync, PostSync]}
            - {ref: Application, path: '[.status.operationState.syncResult.resources[] | select(.name == "thrice") | .syncPhase]', equals: [PreSync, Sync, PostSync]}
  - name: one-phase
    summary: A hook for one phase, here Helm's, runs only in that one, and is no object of the app.
    features: [hook-several-phases, helm-hook-overridden, helm-hook-crd-install]
    control: true
    patches:
      install: [{ref: ConfigMap/marked, merge: {metadata: {annotations: {helm.sh/hook: pre-install}}}}]
    steps:
      - name: outcome
        eventually:
          app: *synced
          resources:
            - {ref: Application, path: *phases, equals: [PreSync]}
            - {ref: Application, path: &compared '[.status.resources[] | select(.status == "Synced") | .name]', equals: [settings]}
  - name: helm-crd-install
    summary: An object marked crd-install is applied and compared like any other.
    features: [helm-hook-crd-install]
    patches:
      install: [{ref: ConfigMap/marked, merge: {metadata: {annotations: {helm.sh/hook: crd-install}}}}]
    steps:
      - name: outcome
        eventually:
          app: *synced
          resources: [{ref: ConfigMap/marked}, {ref: Application, path: *compared, equals: [marked, settings]}]
  - name: helm-unsupported
    summary: Helm's rollback and test hooks are not applied, and the app is Synced without them.
    features: [helm-hook-unsupported]
    patches:
      install: [{ref: ConfigMap/marked, merge: {metadata: {annotations: {helm.sh/hook: "pre-rollback,post-rollback,test,test-success,test-failure"}}}}]
    insert:
      outcome:
        - name: one-by-one
          commit:
            manifests:
              - {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {helm.sh/hook: pre-rollback}}}
              - {apiVersion: v1, kind: Secret, metadata: {name: b, annotations: {helm.sh/hook: post-rollback}}}
              - {apiVersion: v1, kind: Secret, metadata: {name: c, annotations: {helm.sh/hook: test-success}}}
              - {apiVersion: v1, kind: Secret, metadata: {name: d, annotations: {helm.sh/hook: test-failure}}}
              - {apiVersion: v1, kind: Secret, metadata: {name: also-supported, annotations: {helm.sh/hook: "pre-rollback,pre-upgrade"}}}
        - {name: second-sync, sync: {}}
        - name: only-the-supported
          eventually:
            app: *synced
            resources: [{ref: Secret, path: .metadata.name, equals: also-supported}]
  - name: both-on-one-object
    summary: An object with both annotations runs only in the phase that Argo CD's names.
    features: [helm-hook-overridden]
    patches:
      install: [{ref: ConfigMap/marked, merge: {metadata: {annotations: {helm.sh/hook: pre-install, argocd.argoproj.io/hook: PostSync}}}}]
    steps:
      - name: outcome
        eventually:
          app: *synced
          resources: [{ref: Application, path: *phases, equals: [PostSync]}]
  - name: both-in-one-app
    summary: A Helm hook does not run if another object of the app is an Argo CD hook.
    features: [helm-hook-overridden]
    steps:
      - name: install
        commit:
          fixture: settings
          manifests:
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: marked, annotations: {helm.sh/hook: pre-install}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: native, annotations: {argocd.argoproj.io/hook: PreSync}}}
    known:
      - cause: defect
        failsAt: outcome
        matching:
          app: *synced
          resources: [{ref: ConfigMap/marked}, {ref: ConfigMap/native}]
        symptom: The manual says that any Argo CD hook turns all Helm hooks off, but that holds only for the object that has both annotations.
        advice: Mark each Helm hook that should not run with argocd.argoproj.io/hook set to Skip.
