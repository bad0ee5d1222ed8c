apiVersion: argocd-conformance/v1
kind: Scenario
name: cascade
summary: The resources finalizer deletes an app's objects before the app goes.
labels: [deletion]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: store}
          spec:
            serviceName: store
            selector: {matchLabels: {app: store}}
            template:
              metadata: {labels: {app: store}}
              spec:
                terminationGracePeriodSeconds: 0
                automountServiceAccountToken: false
                containers: [{name: store, image: "docker.io/library/busybox:1.36.1", command: [sleep, "86400"], resources: {requests: {cpu: 1m}}}]
  - name: manual-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, health: Healthy, operation: Succeeded}
      resources: [{ref: Pod/store-0}]
  - name: hold-pod
    edit: {ref: Pod/store-0, merge: {metadata: {finalizers: [argocd-conformance/hold]}}}
  - name: delete-app
    deleteApp: {}
  - name: deleting
    eventually:
      resources:
        - {ref: ConfigMap/settings, absent: true}
        - {ref: StatefulSet/store, path: .metadata.finalizers, equals: [foregroundDeletion]}
        - &going {ref: Pod/store-0, path: .metadata.deletionTimestamp != null, equals: true}
  - name: app-waits
    consistently:
      comparisons: 1
      resources: [{ref: Application}]
  - name: release-pod
    edit: {ref: Pod/store-0, merge: {metadata: {finalizers: null}}}
  - name: gone
    eventually:
      resources: [{ref: Application, absent: true}, {ref: StatefulSet/store, absent: true}, {ref: Pod/store-0, absent: true}]
variants:
  - name: foreground
    summary: By default it deletes in the foreground, so the app waits even for a pod.
    control: true
    features: [cascading-deletion, background-deletion]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}
  - name: named-foreground
    summary: The finalizer may also say foreground.
    features: [cascading-deletion]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io/foreground]}}
    omit: [app-waits]
  - name: background
    summary: With the background finalizer, the app goes while the pod is still terminating.
    features: [background-deletion]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io/background]}}
    omit: [app-waits]
    steps:
      - name: deleting
        eventually:
          resources:
            - {ref: Application, absent: true}
            - {ref: ConfigMap/settings, absent: true}
            - {ref: StatefulSet/store, absent: true}
            - *going
