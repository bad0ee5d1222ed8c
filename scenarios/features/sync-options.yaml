area: Sync options
features:
  - name: client-side-apply
    summary: By default a sync merges as `kubectl apply` does, so fields that left Git go and fields that Git never had stay.
    since: 0.1.0
    docs: docs/user-guide/sync-options.md
    names: [kubectl.kubernetes.io/last-applied-configuration]
  - name: app-sync-options
    summary: An Application's sync options count for its syncs, automated ones included.
    since: 1.5.0
    docs: docs/user-guide/sync-options.md
    fields:
      - Application.spec.syncPolicy.syncOptions
  - name: sync-options-annotation
    summary: An annotation gives one object its own sync options, separated by commas and any spaces.
    since: 1.1.0
    docs: docs/user-guide/sync-options.md
    names: [argocd.argoproj.io/sync-options]
  - name: validate-false
    summary: "`Validate=false`, on an app or an object, lets a client-side sync apply a manifest that does not fit its schema."
    since: 1.2.0
    docs: docs/user-guide/sync-options.md
    names: [Validate=false]
  - name: crd-in-same-sync
    summary: One sync can create a CRD and objects of its kind.
    since: 0.11.0
    docs: docs/user-guide/sync-options.md
  - name: skip-dry-run-resource
    summary: With `SkipDryRunOnMissingResource=true`, an object whose kind is not served yet does not keep a sync from starting.
    since: 1.6.0
    docs: docs/user-guide/sync-options.md
    names: [SkipDryRunOnMissingResource=true]
  - name: skip-dry-run-app
    summary: "`SkipDryRunOnMissingResource=true` on an app counts for all its objects."
    since: 3.1.0
    docs: docs/user-guide/sync-options.md
    names: [SkipDryRunOnMissingResource=true]
  - name: apply-out-of-sync-only
    summary: With `ApplyOutOfSyncOnly=true`, a sync skips the objects that are in sync.
    since: 2.0.0
    docs: docs/user-guide/sync-options.md
    names: [ApplyOutOfSyncOnly=true]
  - name: replace-app
    summary: "`Replace=true` on an app creates or replaces its objects whole, even with `ServerSideApply=true`."
    since: 2.0.0
    docs: docs/user-guide/sync-options.md
    names: [Replace=true]
  - name: replace-resource
    summary: "`Replace=true` on an object creates or replaces that object whole."
    since: 2.0.0
    docs: docs/user-guide/sync-options.md
    names: [Replace=true]
  - name: force-resource
    summary: "`Force=true` on an object recreates it if it cannot be patched, and with `Replace=true` at every sync."
    since: 2.12.0
    docs: docs/user-guide/sync-options.md
    names: [Force=true]
  - name: live-replace-and-force
    summary: "`Replace=true` and `Force=true` also count when only the live object has them."
    since: 3.3.0
    docs: gitops-engine/pkg/sync/sync_context.go
    names: [Replace=true, Force=true]
  - name: server-side-apply-app
    summary: "`ServerSideApply=true` on an app applies its objects server-side and takes over conflicting fields."
    since: 2.5.0
    docs: docs/user-guide/sync-options.md
    names: [ServerSideApply=true]
  - name: server-side-apply-resource
    summary: "`ServerSideApply=true` on an object applies that object server-side."
    since: 2.5.0
    docs: docs/user-guide/sync-options.md
    names: [ServerSideApply=true]
  - name: server-side-apply-opt-out
    summary: "`ServerSideApply=false` on an object applies it client-side, whatever its app says."
    since: 2.14.0
    docs: docs/user-guide/sync-options.md
    names: [ServerSideApply=false]
  - name: client-side-apply-migration
    summary: A server-side sync takes over the fields that kubectl's client-side apply owns.
    since: 3.1.0
    docs: docs/user-guide/sync-options.md
    names: [ClientSideApplyMigration=true]
  - name: client-side-apply-migration-off
    summary: With `ClientSideApplyMigration=false`, a server-side sync leaves kubectl's fields to kubectl.
    since: 3.1.0
    docs: docs/user-guide/sync-options.md
    names: [ClientSideApplyMigration=false]
  - name: client-side-apply-migration-manager
    summary: An annotation of the app names the manager whose fields are taken over in place of kubectl's.
    since: 3.1.0
    docs: docs/user-guide/sync-options.md
    names: [argocd.argoproj.io/client-side-apply-migration-manager]
  - name: fail-on-shared-resource
    summary: With `FailOnSharedResource=true`, a sync fails if another app has deployed one of its objects.
    since: 2.2.0
    docs: docs/user-guide/sync-options.md
    names: [FailOnSharedResource=true]
  - name: respect-ignore-differences
    summary: With `RespectIgnoreDifferences=true`, a sync keeps the live values of ignored fields, once their object exists.
    since: 2.3.0
    docs: docs/user-guide/sync-options.md
    names: [RespectIgnoreDifferences=true]
  - name: create-namespace
    summary: With `CreateNamespace=true`, a sync creates the destination namespace, which the app does not own.
    since: 1.7.0
    docs: docs/user-guide/sync-options.md
    names: [CreateNamespace=true]
  - name: managed-namespace-metadata
    summary: With `CreateNamespace=true`, `managedNamespaceMetadata` labels and annotates the destination namespace, unless the app has a manifest for it.
    since: 2.6.0
    docs: docs/user-guide/sync-options.md
    fields:
      - Application.spec.syncPolicy.managedNamespaceMetadata.labels
      - Application.spec.syncPolicy.managedNamespaceMetadata.annotations
  - name: owned-namespace
    summary: A namespace that gets the app's tracking mark through `managedNamespaceMetadata` is deleted with the app.
    since: 2.6.0
    docs: docs/user-guide/sync-options.md
