apiVersion: argocd-conformance/v1
kind: Scenario
name: create-namespace
summary: CreateNamespace=true creates the destination namespace, which the app does not own and so never deletes.
labels: [sync-options]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings}
        - {ref: Application, path: "[.status.resources[].kind]", equals: [ConfigMap]}
  - name: delete-app
    deleteApp: {}
  - name: namespace-stays
    eventually:
      resources:
        - {ref: Application, absent: true}
        - {ref: Namespace/conformance-created, path: .status.phase, equals: Active}
variants:
  - name: created
    summary: The option is on the app, from where an automated sync takes it.
    features: [create-namespace, app-sync-options]
    application:
      spec:
        destination: {namespace: conformance-created}
        syncPolicy: {automated: {}, syncOptions: [CreateNamespace=true]}
  - name: before-the-first-hook
    summary: The namespace is there for a PreSync hook of an early wave, and for a manifest that names it.
    features: [create-namespace]
    application:
      spec:
        destination: {namespace: conformance-created-early}
        syncPolicy: {automated: {}, retry: {limit: 0}, syncOptions: [CreateNamespace=true]}
    omit: [delete-app, namespace-stays]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: named, namespace: conformance-created-early}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/sync-wave: "-1"}}}
      - name: installed
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/named}, {ref: ConfigMap/hook}]
  - name: only-the-destination
    summary: Another namespace, which a manifest names, is not created.
    features: [create-namespace]
    application: {spec: {syncPolicy: {automated: {}, retry: {limit: 0}, syncOptions: [CreateNamespace=true]}}}
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {namespace: conformance-only-named}}}]
    omit: [delete-app, namespace-stays]
    steps:
      - name: installed
        eventually: {app: {operation: Failed, message: conformance-only-named.* not found}}
  - name: default
    summary: By default a sync into a missing namespace fails, even with managedNamespaceMetadata.
    control: true
    features: [create-namespace, app-sync-options]
    application:
      spec:
        destination: {namespace: conformance-never-created}
        syncPolicy: {automated: {}, retry: {limit: 0}, managedNamespaceMetadata: {labels: {team: shop}}}
    omit: [delete-app, namespace-stays]
    steps:
      - name: installed
        eventually: {app: {sync: OutOfSync, operation: Failed, message: conformance-never-created.* not found}}
