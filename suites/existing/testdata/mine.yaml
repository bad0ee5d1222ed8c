apiVersion: argocd-conformance/v1
kind: Scenario
name: mine
summary: A user's own scenario, on a cluster with other tenants.
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
  spec: {project: default, syncPolicy: {automated: {prune: true}}}
steps:
  - name: deploy
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/nobody-takes-this-off]}, data: {colour: red}}
  - name: synced
    eventually: {app: {sync: Synced, health: Healthy}}
  - name: judged
    eventually: {resources: [{ref: ConfigMap/held, path: .data.colour, equals: red}]}
variants:
  - name: holds
    summary: It passes, and leaves a finalizer that nobody takes off.
  - name: fails
    summary: It fails, so there is evidence.
    steps:
      - name: judged
        consistently: {resources: [{ref: ConfigMap/held, path: .data.colour, equals: blue}]}
  - name: namesake
    summary: Its app is called like the team's.
    application: {metadata: {name: resident-zebra}}
