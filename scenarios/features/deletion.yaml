area: Pruning and deletion
features:
  - name: prune-false-resource
    summary: An object with `Prune=false` is never pruned, and keeps its app OutOfSync.
    since: 1.1.0
    docs: docs/user-guide/sync-options.md
    names: [Prune=false]
  - name: prune-false-app
    summary: "`Prune=false` on an app or a sync is the default for objects that have no Prune option."
    since: 3.4.0
    docs: docs/user-guide/sync-options.md
    names: [Prune=false]
  - name: prune-confirm-resource
    summary: An object with `Prune=confirm` is pruned only after approval, and the sync waits for that.
    since: 2.14.0
    docs: docs/user-guide/sync-options.md
    names: [Prune=confirm, argocd.argoproj.io/deletion-approved]
  - name: prune-confirm-app
    summary: "`Prune=confirm` on an app is the default for objects that have no Prune option."
    since: 3.4.0
    docs: docs/user-guide/sync-options.md
    names: [Prune=confirm, argocd.argoproj.io/deletion-approved]
  - name: prune-last-app
    summary: With `PruneLast=true` on an app, pruning waits until every wave is applied and healthy.
    since: 2.0.0
    docs: docs/user-guide/sync-options.md
    names: [PruneLast=true]
  - name: prune-last-resource
    summary: An object with `PruneLast=true` is pruned only once every wave is applied and healthy.
    since: 2.0.0
    docs: docs/user-guide/sync-options.md
    names: [PruneLast=true]
  - name: prune-propagation-policy
    summary: Pruning deletes in the foreground, unless `PrunePropagationPolicy` says background or orphan.
    since: 2.0.0
    docs: docs/user-guide/sync-options.md
    names: [PrunePropagationPolicy=foreground, PrunePropagationPolicy=background, PrunePropagationPolicy=orphan]
  - name: cascading-deletion
    summary: With the resources finalizer, deleting an app deletes its objects in the foreground and waits for them.
    since: 0.4.0
    docs: docs/user-guide/app_deletion.md
    names: [resources-finalizer.argocd.argoproj.io, resources-finalizer.argocd.argoproj.io/foreground]
  - name: background-deletion
    summary: With the background finalizer, deleting an app deletes its objects and does not wait for what they own.
    since: 2.0.0
    docs: docs/user-guide/app_deletion.md
    names: [resources-finalizer.argocd.argoproj.io/background]
  - name: child-app-deletion
    summary: A cascading deletion reaches the objects of a child app only if the child has the resources finalizer too.
    since: 1.0.0
    docs: docs/operator-manual/cluster-bootstrapping.md
  - name: deletion-scope
    summary: Pruning and cascading deletion touch only the objects that the app has deployed.
    since: 0.4.0
    docs: docs/user-guide/app_deletion.md
  - name: deletion-spares-crds
    summary: A cascading deletion never deletes a CRD.
    since: 1.0.0
    docs: controller/appcontroller.go
  - name: delete-false-resource
    summary: An object with `Delete=false` outlives its app.
    since: 2.7.0
    docs: docs/user-guide/sync-options.md
    names: [Delete=false]
  - name: delete-false-app
    summary: "`Delete=false` on an app is the default for objects that have no Delete option."
    since: 3.4.0
    docs: docs/user-guide/sync-options.md
    names: [Delete=false]
  - name: delete-confirm-resource
    summary: An object with `Delete=confirm` is deleted with its app only after approval.
    since: 2.14.0
    docs: docs/user-guide/sync-options.md
    names: [Delete=confirm, argocd.argoproj.io/deletion-approved]
  - name: delete-confirm-app
    summary: "`Delete=confirm` on an app is the default for objects that have no Delete option."
    since: 3.4.0
    docs: docs/user-guide/sync-options.md
    names: [Delete=confirm, argocd.argoproj.io/deletion-approved]
  - name: deletion-through-api
    summary: The CLI and the UI set or remove the resources finalizer as the chosen kind of deletion needs.
    since: 0.4.0
    docs: docs/user-guide/app_deletion.md
    uncovered: That is the work of argocd-server, which scenarios do not call.
