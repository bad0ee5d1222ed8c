# yaml-language-server: $schema=scenario.schema.json
apiVersion: argocd-conformance/v1
kind: Scenario
name: NAME
# Say what a user wants. The steps below assert it.
summary: A change in Git deploys, and then syncs stop.
# links: [https://github.com/argoproj/argo-cd/issues/NUMBER]

# Part of an ordinary Application. The repository, project and destination are filled in.
application:
  spec:
    syncPolicy:
      automated: {selfHeal: true, prune: true}

# Each step has a name and one verb: commit, load, sync, refresh, terminate, apply, edit, delete,
# createApp, editApp, deleteApp, webhook, upgrade, eventually or consistently.
steps:
  - name: install
    commit: # also: fixture, from (a path), files, patch, remove
      manifests:
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings}
          data: {greeting: hello}
  - name: installed
    eventually: # about the latest commit, never an earlier one
      app: {sync: Synced, health: Healthy, operation: Succeeded}
  - name: change
    commit:
      patch: {ref: ConfigMap/settings, merge: {data: {greeting: goodbye}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: # a path is a jq expression
        - {ref: ConfigMap/settings, path: .data.greeting, equals: goodbye}
  - name: quiet
    consistently: # judged on every event, while Argo CD compares the app three more times
      app: {sync: Synced, newOperations: 0, newHistory: 0}

# Variants play the same steps with other set-ups. A fix belongs beside the fault that it cures.
# variants:
#   - name: as-reported
#     known:
#       - cause: defect # or pitfall, or change
#         argocd: ">=3.1.0 <3.3.2"
#         failsAt: deployed
#         matching: {app: {sync: OutOfSync}}
#         advice: Upgrade to 3.3.2.
#   - name: server-side-apply
#     application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
