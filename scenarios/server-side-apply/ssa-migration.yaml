apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-migration
summary: A server-side sync takes over the fields of one client-side manager, so that those which are not in Git go.
labels: [server-side-apply]
application:
  spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}
steps:
  - name: existing
    apply:
      serverSide: true
      manager: platform
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {release: zero}}]
  - name: by-kubectl
    edit: {ref: ConfigMap/settings, manager: kubectl-client-side-apply, merge: {data: {kubectl: set}}}
  - name: by-operator
    edit: {ref: ConfigMap/settings, manager: retired-operator, merge: {data: {operator: set}}}
  - name: install
    commit: {fixture: settings}
  # Argo CD looks for the old manager in its cache, which a proved status shows to be current.
  - name: edits-seen
    eventually: {app: {sync: OutOfSync, health: Healthy}}
  - name: manual-sync
    sync: {}
  - name: outcome
    eventually:
      app: &done {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: .data, equals: {release: one, operator: set}}
        - {ref: ConfigMap/settings, path: &managers "[.metadata.managedFields[].manager] - [\"platform\"] | unique", equals: [argocd-controller, retired-operator]}
variants:
  - name: kubectl
    summary: That is kubectl's manager, also where only the object asks for server-side apply.
    features: [client-side-apply-migration]
    application: {spec: {syncPolicy: null}}
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}}}}]
  - name: other-managers-stay
    summary: By default the migration is on, and leaves every other manager alone.
    control: true
    features: [client-side-apply-migration, client-side-apply-migration-off, client-side-apply-migration-manager]
  - name: client-side-sync
    summary: A client-side sync takes over nothing.
    control: true
    features: [client-side-apply-migration]
    application: {spec: {syncPolicy: null}}
    steps:
      - name: outcome
        eventually:
          app: *done
          resources: [{ref: ConfigMap/settings, path: *managers, equals: [argocd-controller, kubectl-client-side-apply, retired-operator]}]
  - name: turned-off
    summary: With ClientSideApplyMigration=false, kubectl keeps its fields.
    features: [client-side-apply-migration-off]
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true, ClientSideApplyMigration=false]}}}
    steps:
      - name: outcome
        eventually:
          app: *done
          resources: [{ref: ConfigMap/settings, path: .data, equals: {release: one, kubectl: set, operator: set}}]
  - name: named-manager
    summary: An annotation of the app names another manager in kubectl's place.
    features: [client-side-apply-migration-manager]
    application:
      metadata:
        annotations: {argocd.argoproj.io/client-side-apply-migration-manager: retired-operator}
    steps:
      - name: outcome
        eventually:
          app: *done
          resources:
            - {ref: ConfigMap/settings, path: .data, equals: {release: one, kubectl: set}}
            - {ref: ConfigMap/settings, path: *managers, equals: [argocd-controller, kubectl-client-side-apply]}
  - name: server-side-manager
    summary: A named manager that applied server-side keeps its fields.
    features: [client-side-apply-migration-manager]
    application:
      metadata:
        annotations: {argocd.argoproj.io/client-side-apply-migration-manager: retired-operator}
    steps:
      - name: by-operator
        apply:
          serverSide: true
          manager: retired-operator
          manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {operator: set}}]
      - name: outcome
        eventually:
          app: *done
          resources: [{ref: ConfigMap/settings, path: .data, equals: {release: one, kubectl: set, operator: set}}]
