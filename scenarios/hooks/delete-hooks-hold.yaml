apiVersion: argocd-conformance/v1
kind: Scenario
name: delete-hooks-hold
summary: The deletion of an app waits until its delete hooks have succeeded, and then cleans them up.
labels: [hooks]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
# From 3.4 on, a hook that is newer than Argo CD's cache counts as finished (argoproj/argo-cd#29100).
# To decide that race, the Job is deployed as an ordinary object first, and so is already running when it is needed as a hook.
steps:
  # With a parallelism of zero, the Job starts no pod and stays Progressing.
  - name: install
    commit:
      fixture: gate
      patch: {ref: Job/gate, merge: {spec: {parallelism: 0}}}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: make-it-a-hook
    edit: &pre {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PreDelete}}}}
  - name: in-git-too
    commit: {patch: *pre}
  - name: hooked
    eventually:
      resources: [{ref: Application, path: '.metadata.finalizers // [] | any(test("^(pre|post)-delete-finalizer"))', equals: true}]
  - name: delete-app
    deleteApp: {}
  - name: held
    consistently:
      resources: [{ref: Application}, {ref: ConfigMap/settings, path: .metadata.deletionTimestamp == null, equals: true}]
  - name: release
    edit: {ref: Job/gate, merge: {spec: {parallelism: 1}}}
  - name: deleted
    eventually:
      resources: [{ref: Application, absent: true}]
  - name: cleaned-up
    eventually:
      resources: [{ref: Job/gate, absent: true}]
variants:
  - name: pre-delete
    summary: No object is deleted while a PreDelete hook runs, although another has finished.
    features: [hook-predelete]
    insert:
      in-git-too:
        - name: quick-hook
          commit:
            manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: quick, annotations: {argocd.argoproj.io/hook: PreDelete}}}]
      delete-app: &quick-hook-ran
        - {name: quick-hook-ran, eventually: {resources: [{ref: ConfigMap/quick}]}}
  - name: pre-delete-no-cascade
    summary: The hook also holds a deletion that does not cascade, and its policy HookSucceeded then deletes it.
    features: [hook-predelete]
    application: {metadata: {finalizers: null}}
    patches: &succeeded
      install: [{ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook-delete-policy: HookSucceeded}}}}]
  - name: pre-delete-fails
    summary: If it fails, the app reports an error and keeps its objects, and the hook that a commit has mended is run.
    features: [hook-predelete]
    insert: &failing
      # The finalizer keeps the failed Job from being replaced before the commit.
      hooked:
        - name: fail
          edit: {ref: Job/gate, merge: {metadata: {finalizers: [example.com/hold]}, spec: {activeDeadlineSeconds: 1}}}
        - name: failed
          premise: true
          eventually:
            resources: [{ref: Job/gate, path: '[.status.conditions[]?.type] | index("Failed") != null', equals: true}]
        - name: seen
          eventually: {app: {sync: Synced}}
      delete-app:
        - name: reported
          eventually: {app: {condition: DeletionError}, resources: [{ref: Application}]}
      held:
        - name: mend
          commit:
            patch: {ref: Job/gate, merge: {spec: {parallelism: 1}}}
        - name: next-reconciliation
          refresh: {}
      release:
        - name: ran-again
          eventually:
            resources: [{ref: Job/gate, path: .spec.parallelism, equals: 1}]
    omit: [cleaned-up]
    steps:
      - &let-go
        name: release
        edit: {ref: Job/gate, merge: {metadata: {finalizers: null}}}
  - name: pre-delete-pod-fails
    summary: A Pod that fails blocks the deletion too, and the app goes once that hook has left Git and the cluster.
    features: [hook-predelete]
    omit: [cleaned-up]
    steps:
      # The finalizer keeps the failed Pod from being replaced.
      - name: install
        commit:
          fixture: settings
          manifests:
            - apiVersion: v1
              kind: Pod
              metadata: {name: gate, finalizers: [example.com/hold], annotations: {argocd-conformance/exit-code: "1"}}
              spec:
                restartPolicy: Never
                terminationGracePeriodSeconds: 0
                containers: [{name: gate, image: "docker.io/library/busybox:1.36.1", command: ["false"]}]
      - {name: installed, eventually: {app: {sync: Synced, health: Degraded, operation: Succeeded}}}
      - {name: make-it-a-hook, edit: &pod {<<: *pre, ref: Pod/gate}}
      - {name: in-git-too, commit: {patch: *pod}}
      - {name: release, edit: {ref: Pod/gate, merge: {metadata: {finalizers: null}}}}
    insert:
      hooked: [{name: seen, eventually: {app: {sync: Synced}}}]
      delete-app: [{name: reported, eventually: {app: {condition: DeletionError}, resources: [{ref: Application}]}}]
      held: [{name: take-out, commit: {remove: Pod/gate}}, {name: next-reconciliation, refresh: {}}]
  - name: post-delete
    summary: The app stays while a PostDelete hook runs, whose policy HookSucceeded then deletes it.
    features: [hook-postdelete]
    # A cascading deletion would take the Job with it.
    application: &no-cascade {metadata: {finalizers: null}}
    patches: *succeeded
    insert:
      in-git-too:
        - name: quick-hook
          commit:
            manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: quick, annotations: {argocd.argoproj.io/hook: PostDelete}}}]
      delete-app: *quick-hook-ran
    steps: &post-delete
      - &live-post
        name: make-it-a-hook
        edit: &post {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostDelete}}}}
      - &git-post
        name: in-git-too
        commit: {patch: *post}
  - name: post-delete-fails
    summary: If it fails, the app stays and reports an error, and the hook that a commit has mended is run.
    features: [hook-postdelete]
    application: *no-cascade
    insert: *failing
    omit: [cleaned-up]
    steps: [*live-post, *git-post, *let-go]
    known:
      - cause: change
        argocd: "<3.3.0"
        failsAt: reported
        matching: {resources: [{ref: Application, absent: true}]}
        symptom: Before 3.3 a failed PostDelete hook counts as finished, and the app is deleted without an error.
        advice: Watch the hook's Job itself, or upgrade to 3.3 or later.
  - name: post-delete-no-policy
    summary: A PostDelete hook without a delete policy is cleaned up too.
    features: [hook-postdelete]
    application: *no-cascade
    omit: [held]
    steps: *post-delete
    known:
      - cause: defect
        failsAt: cleaned-up
        matching:
          resources: [{ref: Job/gate, path: .status.succeeded, equals: 1}]
        symptom: The manual says that PostDelete hooks are cleaned up, but one without a delete policy outlives its app.
        advice: Give the hook the delete policy HookSucceeded.
