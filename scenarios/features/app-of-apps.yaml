area: App of apps
features:
  - name: app-of-apps
    summary: An app whose manifests are Applications creates, updates and prunes them, and each child syncs by its own policy.
    since: 0.12.0
    docs: docs/operator-manual/cluster-bootstrapping.md
  - name: app-of-apps-cascade
    summary: Deleting or pruning goes down through every app that has the resources finalizer, as far as the objects of the children.
    since: 0.12.0
    docs: docs/operator-manual/cluster-bootstrapping.md
  - name: app-of-apps-ignore-differences
    summary: A parent with an ignore rule and `RespectIgnoreDifferences` lets a child's auto-sync be turned off by hand.
    since: 2.3.0
    docs: docs/operator-manual/cluster-bootstrapping.md
