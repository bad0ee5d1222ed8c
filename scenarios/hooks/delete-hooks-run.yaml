apiVersion: argocd-conformance/v1
kind: Scenario
name: delete-hooks-run
summary: Delete hooks run when the app is deleted, before or after its objects go, and never in a sync.
labels: [hooks]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: retired}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {argocd.argoproj.io/hook: PreDelete}}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove
    commit: {remove: ConfigMap/retired}
  - name: not-run-by-a-sync
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/retired, absent: true}
        - {ref: ConfigMap/hook, absent: true}
        - {ref: Application, path: &finalizers '[.metadata.finalizers[] | select(test("^(pre|post)-delete-finalizer"))] | length', equals: 2}
  - name: delete-app
    deleteApp: {}
  - name: outcome
    eventually:
      order: [{ref: ConfigMap/hook}, {ref: ConfigMap/settings, absent: true}, {ref: Application, absent: true}]
variants:
  - name: pre-delete
    summary: A PreDelete hook runs before the objects go.
    features: [hook-predelete]
  - name: helm-pre-delete
    summary: So does Helm's pre-delete.
    features: [helm-hook-pre-delete]
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook: null, helm.sh/hook: pre-delete}}}}]
  - name: post-delete
    summary: A PostDelete hook runs after them, also if one is slow to go.
    features: [hook-postdelete]
    patches: &slow
      install:
        - &post {ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostDelete}}}}
        - {ref: ConfigMap/settings, merge: {metadata: {finalizers: [example.com/hold]}}}
    insert: &let-go
      delete-app:
        - name: going
          eventually:
            resources: [{ref: ConfigMap/settings, path: .metadata.deletionTimestamp != null, equals: true}]
        - name: not-yet
          consistently:
            resources: [{ref: ConfigMap/hook, absent: true}]
        - name: let-go
          edit: {ref: ConfigMap/settings, merge: {metadata: {finalizers: null}}}
    steps: &afterwards
      - name: outcome
        eventually:
          order: [{ref: ConfigMap/settings, absent: true}, {ref: ConfigMap/hook}, {ref: Application, absent: true}]
  - name: post-delete-in-the-background
    summary: It waits for them in a background deletion too.
    features: [hook-postdelete, background-deletion]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io/background]}}
    patches: *slow
    insert: *let-go
    steps: *afterwards
  - name: helm-post-delete
    summary: Helm's post-delete runs after them too.
    features: [helm-hook-post-delete]
    patches:
      install: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook: null, helm.sh/hook: post-delete}}}}]
    steps: *afterwards
  - name: both-from-a-second-source
    summary: An app may have both kinds, in any of its sources, and each hook runs at its own time.
    features: [hook-predelete, hook-postdelete]
    application: {spec: {sources: [{path: app}, {path: hooks}]}}
    omit: [remove]
    steps:
      - name: install
        commit:
          files:
            app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
            hooks/before.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: before, annotations: {argocd.argoproj.io/hook: PreDelete}}"
            hooks/after.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: after, annotations: {argocd.argoproj.io/hook: PostDelete}}"
      - name: not-run-by-a-sync
        eventually:
          resources: [{ref: Application, path: *finalizers, equals: 4}]
      - name: outcome
        eventually:
          order: [{ref: ConfigMap/before}, {ref: ConfigMap/settings, absent: true}, {ref: ConfigMap/after}, {ref: Application, absent: true}]
  - name: pre-delete-taken-out
    summary: Once its PreDelete hook has left Git, the app loses the finalizers and is deleted without it.
    features: [hook-predelete, helm-hook-pre-delete]
    control: true
    steps: &taken-out
      - name: remove
        commit: {remove: ConfigMap/hook}
      - name: not-run-by-a-sync
        eventually:
          resources: [{ref: Application, path: *finalizers, equals: 0}]
      - name: outcome
        eventually:
          resources: [{ref: Application, absent: true}, {ref: ConfigMap/settings, absent: true}, {ref: ConfigMap/hook, absent: true}]
  - name: post-delete-taken-out
    summary: The same holds for a PostDelete hook.
    features: [hook-postdelete, helm-hook-post-delete]
    control: true
    patches: {install: [*post]}
    steps: *taken-out
