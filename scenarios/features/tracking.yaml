area: Tracking and watching resources
features:
  - name: tracking-default
    summary: By default an app's objects are tracked by an annotation, and before 3.0 by a label.
    since: 0.11.0
    docs: docs/user-guide/resource_tracking.md
  - name: tracking-annotation
    summary: With the method `annotation`, objects are marked and recognised by an annotation that names the app and the object.
    since: 2.2.0
    docs: docs/user-guide/resource_tracking.md
    names: [application.resourceTrackingMethod, argocd.argoproj.io/tracking-id]
  - name: tracking-annotation-and-label
    summary: With the method `annotation+label`, objects also get the instance label, which is only for other tools.
    since: 2.2.0
    docs: docs/user-guide/resource_tracking.md
    names: [application.resourceTrackingMethod]
  - name: tracking-label
    summary: With the method `label`, objects are marked and recognised by the instance label.
    since: 2.2.0
    docs: docs/user-guide/resource_tracking.md
    names: [application.resourceTrackingMethod, app.kubernetes.io/instance]
  - name: tracking-label-key
    summary: Another label can take the place of `app.kubernetes.io/instance`.
    since: 0.11.0
    docs: docs/user-guide/resource_tracking.md
    names: [application.instanceLabelKey, argocd.argoproj.io/instance]
  - name: installation-id
    summary: An Argo CD with an installation ID puts it on its objects, and counts no others as its own.
    since: 2.12.7
    docs: docs/user-guide/resource_tracking.md
    names: [installationID, argocd.argoproj.io/installation-id]
  - name: non-self-referencing
    summary: An object whose tracking annotation names another object is neither compared nor pruned.
    since: 2.5.0
    docs: docs/user-guide/resource_tracking.md
  - name: long-app-names
    summary: The tracking annotation holds an app's name of over 63 characters, and the label beside it is cut short.
    since: 2.2.0
    docs: docs/user-guide/resource_tracking.md
  - name: shared-resource-warning
    summary: An app gets a SharedResourceWarning for an object that is marked as another app's.
    since: 0.11.0
    docs: controller/state.go
  - name: repeated-resource-warning
    summary: An app gets a RepeatedResourceWarning for an object that its source holds twice, and the last copy counts.
    since: 0.12.0
    docs: controller/state.go
  - name: resource-exclusions
    summary: Kinds that are excluded for a cluster are neither watched nor synced there.
    since: 0.12.0
    docs: docs/operator-manual/declarative-setup.md
    names: [resource.exclusions]
  - name: resource-inclusions
    summary: Where a cluster has inclusions, only those kinds are watched and synced, less the exclusions.
    since: 1.0.0
    docs: docs/operator-manual/declarative-setup.md
    names: [resource.inclusions]
  - name: built-in-exclusions
    summary: Events, metrics and Leases are always excluded.
    since: 1.8.0
    docs: docs/operator-manual/declarative-setup.md
  - name: default-exclusions
    summary: The installed `argocd-cm` excludes busy kinds such as EndpointSlices.
    since: 3.0.0
    docs: docs/operator-manual/upgrading/2.14-3.0.md
  - name: respect-rbac
    summary: The controller can stop watching the kinds that it may not list.
    since: 2.9.0
    docs: docs/operator-manual/declarative-setup.md
    names: [resource.respectRBAC]
  - name: ignore-updates-kind
    summary: A change to the fields of a kind that `ignoreResourceUpdates` names starts no comparison, unless the object's health changes.
    since: 2.8.0
    docs: docs/operator-manual/reconcile.md
    names: [resource.customizations.ignoreResourceUpdates.*]
  - name: ignore-updates-all
    summary: Updates can be ignored for the same fields of every tracked object.
    since: 2.8.0
    docs: docs/operator-manual/reconcile.md
    names: [resource.customizations.ignoreResourceUpdates.all]
  - name: ignore-updates-switch
    summary: One key turns all ignoring of updates on or off; from 2.14 it is on by default.
    since: 2.8.0
    docs: docs/operator-manual/reconcile.md
    names: [resource.ignoreResourceUpdatesEnabled]
  - name: ignore-updates-of-differences
    summary: With `ignoreDifferencesOnResourceUpdates`, the default from 3.0, a change to a field that `argocd-cm` leaves out of diffs starts no comparison.
    since: 2.8.0
    docs: docs/operator-manual/reconcile.md
    names: [resource.compareoptions]
  - name: ignore-updates-untracked
    summary: An annotation extends the ignoring of updates to an object that only descends from a tracked one.
    since: 2.13.0
    docs: docs/operator-manual/reconcile.md
    names: [argocd.argoproj.io/ignore-resource-updates]
  - name: external-links
    summary: A link annotation on an object adds its address to the app's external links.
    since: 1.8.0
    docs: docs/user-guide/external-url.md
    names: [link.argocd.argoproj.io/*]
  - name: ignore-default-links
    summary: An annotation keeps an Ingress's own addresses out of the app's external links.
    since: 3.3.0
    docs: docs/user-guide/external-url.md
    names: [argocd.argoproj.io/ignore-default-links]
  - name: event-labels
    summary: The Kubernetes events of an app carry the labels of the app and its project that two settings choose.
    since: 2.12.0
    docs: docs/operator-manual/declarative-setup.md
    names: [resource.includeEventLabelKeys, resource.excludeEventLabelKeys]
  - name: app-info
    summary: An app's `info` entries are shown on its page.
    since: 1.1.0
    docs: docs/user-guide/extra_info.md
    fields: [Application.spec.info.name, Application.spec.info.value]
    uncovered: Only the web UI reads them.
  - name: managed-by-url
    summary: An annotation makes links to an app lead to the Argo CD that manages it.
    since: 3.3.0
    docs: docs/operator-manual/managed-by-url.md
    names: [argocd.argoproj.io/managed-by-url]
    uncovered: Only argocd-server and the web UI read it.
  - name: view-preferences
    summary: Annotations choose the view and the grouping of pods with which an app's page opens.
    since: 2.7.0
    docs: docs/operator-manual/ui-customization.md
    names: [pref.argocd.argoproj.io/default-view, pref.argocd.argoproj.io/default-pod-sort]
    uncovered: Only the web UI reads them.
