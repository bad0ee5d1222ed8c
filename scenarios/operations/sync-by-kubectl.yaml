apiVersion: argocd-conformance/v1
kind: Scenario
name: sync-by-kubectl
summary: An operation that is written into the Application is carried out as it says.
labels: [operations]
steps:
  - name: install
    commit: {fixture: settings, tag: first}
  - name: change
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {argocd.argoproj.io/hook: Sync}}}]
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
  - name: request
    editApp:
      merge:
        operation:
          initiatedBy: {username: ada}
          info: &info [{name: reason, value: release day}, {name: ticket, value: OPS-7}]
          sync: {syncStrategy: {hook: {}}}
  - name: outcome
    eventually:
      app: {sync: Synced, operation: Succeeded, message: successfully synced}
      resources:
        - {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: Application, path: .operation == null, equals: true}
        - {ref: Application, path: .status.operationState.operation.initiatedBy.username, equals: ada}
        - {ref: Application, path: ".status.history[-1].initiatedBy.username", equals: ada}
        - {ref: Application, path: .status.operationState.operation.info, equals: *info}
        - {ref: ConfigMap/hook}
        - {ref: Application, path: .status.operationState.finishedAt != null, equals: true}
variants:
  - name: reported
    summary: The sync runs, the request is cleared, and the status says who asked and why.
    features: [manual-sync]
  - name: revision
    summary: The named revision is deployed, and the app is OutOfSync with its target.
    features: [manual-sync-revision]
    steps:
      - name: request
        editApp: {merge: {operation: {sync: {revision: first}}}}
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Succeeded}
          resources: [{ref: ConfigMap/settings, path: .data.release, equals: one}]
  - name: revisions
    summary: With several sources, each is deployed at the revision in its place of the list.
    features: [manual-sync-revision]
    application: {spec: {sources: [{repoURL: "scenario://other", path: .}, {path: .}]}}
    insert:
      install:
        - {name: other-source, commit: {repo: other, tag: early, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}, data: {release: one}}]}}
        - {name: change-other, commit: {repo: other, patch: {ref: ConfigMap/other, merge: {data: {release: two}}}}}
    steps:
      - name: request
        editApp: {jq: '.operation.sync = {sources: .spec.sources, revisions: ["early", "first"]}'}
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Succeeded}
          resources: [{ref: ConfigMap/other, path: .data.release, equals: one}, {ref: ConfigMap/settings, path: .data.release, equals: one}]
  - name: local-manifests
    summary: The operation's own manifests are deployed.
    features: [manual-sync-local-manifests]
    steps:
      - name: request
        editApp:
          merge:
            operation:
              sync:
                manifests: ['{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": {"release": "local"}}']
      - name: outcome
        eventually:
          app: {operation: Succeeded}
          resources: [{ref: ConfigMap/settings, path: .data.release, equals: local}]
  - name: options
    summary: The operation's own sync option is used, here server-side apply.
    features: [manual-sync-options]
    steps:
      - name: request
        editApp: {merge: {operation: {sync: {syncOptions: [ServerSideApply=true]}}}}
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/settings, path: &client-side '.metadata.annotations // {} | has("kubectl.kubernetes.io/last-applied-configuration")', equals: false}]
  - name: bare
    summary: An operation that says nothing more applies the target's manifests from Git, client-side, and runs its hook.
    features: [manual-sync-revision, manual-sync-local-manifests, manual-sync-options]
    control: true
    steps:
      - name: request
        editApp: {merge: {operation: {sync: {}}}}
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources:
            - {ref: ConfigMap/settings, path: .data.release, equals: two}
            - {ref: ConfigMap/settings, path: *client-side, equals: true}
            - {ref: ConfigMap/hook}
