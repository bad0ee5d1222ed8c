apiVersion: argocd-conformance/v1
kind: Scenario
name: skip-reconcile
summary: An app gets no status and no sync while it, or its cluster, has the skip-reconcile annotation.
labels: [operations]
application:
  spec: {source: {path: own}, syncPolicy: {automated: {}}}
# Steps wait for the app that they are about, so the skipped one is another, and the scenario's own shows that time has passed.
steps:
  - name: install
    commit:
      files:
        own/own.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: own}"
        paused/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {release: one}"
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: second-app
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: paused, annotations: {argocd.argoproj.io/skip-reconcile: "true"}}
          spec: {source: {path: paused}, syncPolicy: {automated: {}}}
  - name: skipped
    consistently:
      resources:
        - &no-status {ref: Application/paused, path: .status == null, equals: true}
        - {ref: ConfigMap/settings, absent: true}
  - name: resume
    edit: {ref: Application/paused, merge: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: null}}}}
  - name: deployed
    eventually:
      resources: [{ref: ConfigMap/settings}]
variants:
  - name: on-the-app
    summary: The app is left alone until the annotation is removed.
    features: [skip-reconcile]
  - name: on-a-running-app
    summary: An app that was synced before gets no new status and no sync, not even on request, until the value is false.
    features: [skip-reconcile]
    insert:
      second-app:
        - {name: running, app: paused, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: pause, edit: {ref: Application/paused, merge: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: "true"}}}}}
        - {name: paused, consistently: {comparisons: 1, app: {sync: Synced}}}
        - {name: remove-object, delete: {ref: ConfigMap/settings}}
        - {name: ask, edit: {ref: Application/paused, merge: {metadata: {annotations: {argocd.argoproj.io/refresh: normal}}, operation: {sync: {}}}}}
    steps:
      - name: resume
        edit: {ref: Application/paused, merge: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: "false"}}}}
      - name: second-app
        apply:
          manifests:
            - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: paused}, spec: {source: {path: paused}, syncPolicy: {automated: {selfHeal: true}}}}
      - name: skipped
        consistently:
          resources: [{ref: Application/paused, path: .status.sync.status, equals: Synced}, {ref: ConfigMap/settings, absent: true}]
  - name: deletion-waits
    summary: The cascading deletion of the app waits too.
    features: [skip-reconcile]
    insert:
      second-app:
        - {name: cascade, edit: {ref: Application/paused, merge: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}}}
        - {name: delete-app, delete: {ref: Application/paused}}
    steps:
      - name: deployed
        eventually:
          resources: [{ref: Application/paused, absent: true}]
  - name: set-to-false
    summary: With the value false, the app is synced.
    features: [skip-reconcile]
    control: true
    omit: [skipped, resume]
    steps:
      - name: second-app
        apply:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: Application
              metadata: {name: not-paused, annotations: {argocd.argoproj.io/skip-reconcile: "false"}}
              spec: {source: {path: paused}, syncPolicy: {automated: {}}}
  - name: on-the-cluster
    summary: An app that deploys to the annotated cluster is left alone until the annotation is removed.
    features: [skip-reconcile-cluster]
    insert:
      installed:
        - name: pause-cluster
          edit: {ref: Secret/second, namespace: argocd, merge: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: "true"}}}}
        - name: others-go-on
          consistently: {app: {sync: Synced}}
      resume:
        - name: cluster-resumed
          consistently: {app: {sync: Synced}}
        - name: wake
          edit: {ref: Application/paused, merge: {metadata: {annotations: {argocd.argoproj.io/refresh: normal}}}}
    steps:
      - &remote-app
        name: second-app
        apply:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: Application
              metadata: {name: paused}
              spec: {source: {path: paused}, destination: {name: second}, syncPolicy: {automated: {}}}
            - apiVersion: argoproj.io/v1alpha1
              kind: Application
              metadata: {name: paused-by-server}
              spec: {source: {path: own}, destination: {server: "scenario://second"}}
      - name: skipped
        consistently:
          resources: [*no-status, {<<: *no-status, ref: Application/paused-by-server}, {ref: ConfigMap/settings, cluster: second, absent: true}]
      - name: resume
        edit: {ref: Secret/second, namespace: argocd, merge: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: null}}}}
      - &deployed-there
        name: deployed
        eventually:
          resources: [{ref: ConfigMap/settings, cluster: second}]
  - name: other-cluster
    summary: An app that deploys to a cluster without the annotation is synced.
    features: [skip-reconcile-cluster]
    control: true
    omit: [skipped, resume]
    steps: [*remote-app, *deployed-there]
  - name: cluster-set-to-false
    summary: So is one whose cluster has the value false.
    features: [skip-reconcile-cluster]
    control: true
    omit: [skipped, resume]
    insert:
      installed:
        - name: annotate-cluster
          edit: {ref: Secret/second, namespace: argocd, merge: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: "false"}}}}
        - name: annotation-seen
          consistently: {app: {sync: Synced}}
    steps: [*remote-app, *deployed-there]
