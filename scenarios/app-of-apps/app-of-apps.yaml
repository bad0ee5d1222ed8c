apiVersion: argocd-conformance/v1
kind: Scenario
name: app-of-apps
summary: A parent app manages Applications as it does any other object.
labels: [app-of-apps]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        red/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: red}"
        blue/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: blue}"
        green/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: green}"
        idle/service.yaml: "apiVersion: v1\nkind: Service\nmetadata: {name: idle}\nspec: {ports: [{port: 80}]}"
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: child-red, finalizers: [resources-finalizer.argocd.argoproj.io]}
          spec: {source: {path: red}, syncPolicy: {automated: {prune: true}}}
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: child-blue, finalizers: [resources-finalizer.argocd.argoproj.io]}
          spec: {source: {path: blue}, syncPolicy: {automated: {prune: true}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/red}
        - {ref: ConfigMap/blue}
        - {ref: Application.argoproj.io, path: .status.operationState.phase, equals: Succeeded}
variants:
  - name: children-follow
    summary: Children are created, changed and pruned with the parent's manifests.
    features: [app-of-apps]
    insert:
      deployed:
        - name: change
          commit:
            patch: {ref: Application/child-red, merge: {spec: {source: {path: green}}}}
            remove: Application/child-blue
        - name: followed
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: ConfigMap/green}, {ref: ConfigMap/red, absent: true}, {ref: Application/child-blue, absent: true}]
  - name: manual-child
    summary: The parent's sync does not sync a child, and the parent is Synced and Healthy while the child is neither.
    control: true
    features: [app-of-apps]
    patches:
      install: [{ref: Application/child-blue, merge: {spec: {source: {path: idle}, syncPolicy: null}}}]
    steps:
      - name: deployed
        eventually:
          app: {sync: Synced, health: Healthy, operation: Succeeded}
          resources:
            - {ref: ConfigMap/red}
            - {ref: Application/child-blue, path: '.status | [.sync.status, .health.status, .operationState]', equals: [OutOfSync, Missing, null]}
  - name: cascade
    summary: A pruned child takes its objects along, and a deleted parent takes the other child and its objects.
    features: [app-of-apps-cascade]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}
    insert:
      deployed:
        - &prune {name: prune, commit: {remove: Application/child-blue}}
        - name: pruned
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: Application/child-blue, absent: true}, {ref: ConfigMap/blue, absent: true}, {ref: ConfigMap/red}]
        - &delete {name: delete-parent, deleteApp: {}}
        - name: deleted
          eventually:
            resources: [{ref: Application, absent: true}, {ref: Application/child-red, absent: true}, {ref: ConfigMap/red, absent: true}]
  - name: no-finalizers
    summary: A pruned child without the finalizer leaves its objects, and a deleted parent without it leaves its child.
    control: true
    features: [app-of-apps-cascade]
    patches:
      install: [{ref: Application/child-blue, merge: {metadata: {finalizers: null}}}]
    insert:
      deployed:
        - *prune
        - name: pruned
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: Application/child-blue, absent: true}, {ref: ConfigMap/blue}]
        - *delete
        - name: deleted
          eventually:
            resources:
              - {ref: Application, absent: true}
              - {ref: Application/child-red, path: .metadata.deletionTimestamp == null, equals: true}
              - {ref: ConfigMap/red}
