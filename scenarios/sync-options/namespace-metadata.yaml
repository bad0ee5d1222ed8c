apiVersion: argocd-conformance/v1
kind: Scenario
name: namespace-metadata
summary: With CreateNamespace=true, a sync gives the destination namespace the labels and annotations of managedNamespaceMetadata.
labels: [sync-options]
features: [managed-namespace-metadata]
application:
  spec:
    syncPolicy:
      syncOptions: [CreateNamespace=true]
      managedNamespaceMetadata: {labels: {team: shop, zone: north}, annotations: {contact: shop, pager: day}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: manual-sync
    sync: {}
  - name: labelled
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: Namespace/conformance-labelled, path: &set ".metadata | [.labels.team, .annotations.contact]", equals: [shop, shop]}
        - {ref: Namespace/conformance-labelled, path: &others ".metadata | [.labels.zone, .annotations.pager]", equals: [north, day]}
variants:
  - name: new-namespace
    summary: A new namespace gets them. Changing them makes the app OutOfSync, and the next sync updates and removes them.
    application: {spec: {destination: {namespace: conformance-labelled}}}
    insert:
      labelled:
        - name: change
          editApp: {merge: {spec: {syncPolicy: {managedNamespaceMetadata: {labels: {team: bank}, annotations: null}}}}}
        - name: noticed
          eventually: {app: {sync: OutOfSync}}
        - name: second-sync
          sync: {}
        - name: followed
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: Namespace/conformance-labelled, path: *set, equals: [bank, null]}]
        - name: annotations-only
          editApp: {merge: {spec: {syncPolicy: {managedNamespaceMetadata: {labels: null, annotations: {pager: night}}}}}}
        - name: third-sync
          sync: {}
        - name: labels-removed
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: Namespace/conformance-labelled, path: *others, equals: [null, night]}]
  - name: manifest-wins
    summary: A Namespace manifest in the app takes their place altogether.
    application: {spec: {destination: {namespace: conformance-in-git}}}
    steps:
      - name: install
        commit:
          fixture: settings
          manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: conformance-in-git, labels: {team: git}, annotations: {payer: git}}}]
      - name: labelled
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Namespace/conformance-in-git, path: *set, equals: [git, null]}]
    # Only a later sync finds the namespace live and tracked.
    insert:
      labelled:
        - name: second-sync
          sync: {}
        - name: still-as-in-git
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources:
              - {ref: Namespace/conformance-in-git, path: *set, equals: [git, null]}
              - {ref: Namespace/conformance-in-git, path: .metadata.annotations.payer, equals: git}
