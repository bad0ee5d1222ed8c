apiVersion: argocd-conformance/v1
kind: Scenario
name: destination-namespace
summary: The destination's namespace is the default for objects that name none.
labels: [destinations]
features: [destination-namespace]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: follows-destination}}]}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/follows-destination}]}
variants:
  - name: default-for-objects
    summary: Such an object moves with the destination, and is reported if that has no namespace either.
    insert:
      installed:
        - {name: move, editApp: {merge: {spec: {destination: {namespace: default}, syncPolicy: null}}}}
        - {name: manual-sync, sync: {prune: true}}
        - name: moved
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: ConfigMap/follows-destination, namespace: default}, {ref: Application, path: "[.status.resources[].namespace]", equals: [default]}]
        - {name: drop, editApp: {merge: {spec: {destination: {namespace: ""}}}}}
        - {name: reported, eventually: {app: {condition: InvalidSpecError, message: Namespace for follows-destination .* is missing}}}

  - name: own-namespace
    summary: An object that names a namespace keeps it, and a cluster-scoped one gets none.
    control: true
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: keeps-namespace, namespace: default}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: has-no-namespace}}
      - name: installed
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources:
            - {ref: ConfigMap/keeps-namespace, namespace: default}
            - {ref: Application, path: '[.status.resources[] | {(.name): (.namespace // "none")}] | add', equals: {keeps-namespace: default, has-no-namespace: none}}
