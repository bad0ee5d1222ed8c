apiVersion: argocd-conformance/v1
kind: Scenario
name: sync-scope
summary: What a manual sync applies, prunes, runs and records depends on how it is asked for.
labels: [operations]
steps:
  - name: install
    commit:
      fixture: settings
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: retired}}]
  - name: first-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: added}}
        - {apiVersion: v1, kind: Secret, metadata: {name: settings}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {argocd.argoproj.io/hook: Sync}}}
      patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}
      remove: ConfigMap/retired
  - name: second-sync
    sync: {}
  - name: outcome
    eventually:
      app: {sync: OutOfSync, operation: Succeeded, newHistory: 1}
      resources:
        - &changed {ref: ConfigMap/settings, path: .data.release, equals: two}
        - {ref: ConfigMap/added}
        - {ref: Secret/settings}
        - {ref: ConfigMap/hook}
        - &kept {ref: ConfigMap/retired, path: .metadata.deletionTimestamp == null, equals: true}
variants:
  - name: plain
    summary: By default it applies everything, runs the hook, prunes nothing and is recorded.
    features: [manual-sync-prune, manual-sync-dry-run, selective-sync, sync-strategy-apply]
    control: true
  - name: prune
    summary: With prune, it first deletes what has left Git.
    features: [manual-sync-prune]
    steps:
      - name: second-sync
        sync: {prune: true}
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [*changed, {ref: ConfigMap/retired, absent: true}]
          order: [{ref: ConfigMap/retired, path: .metadata.deletionTimestamp != null, equals: true}, {ref: ConfigMap/added}]
  - name: dry-run
    summary: A dry run lists what it would apply and prune, and does none of it.
    features: [manual-sync-dry-run]
    steps:
      - name: second-sync
        sync: {dryRun: true, prune: true}
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Succeeded, newHistory: 0}
          resources:
            - {ref: Application, path: '[.status.operationState.syncResult.resources[].name] | contains(["added", "retired"])', equals: true}
            - {ref: ConfigMap/settings, path: .data.release, equals: one}
            - {ref: ConfigMap/added, absent: true}
            - {ref: ConfigMap/hook, absent: true}
            - *kept
  - name: selective
    summary: A selective sync touches only the object of that kind and name, runs no hook and is not recorded.
    features: [selective-sync]
    patches: &every-phase
      change: [{ref: ConfigMap/hook, merge: {metadata: {annotations: {argocd.argoproj.io/hook: "PreSync,Sync,PostSync"}}}}]
    steps:
      - name: second-sync
        sync: {resources: [ConfigMap/settings], prune: true}
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Succeeded, newHistory: 0}
          resources:
            - *changed
            - {ref: ConfigMap/added, absent: true}
            - {ref: Secret/settings, absent: true}
            - {ref: ConfigMap/hook, absent: true}
            - *kept
  - name: selective-by-namespace
    summary: An entry needs only a kind and a name, and selects nothing if it names another namespace or group.
    features: [selective-sync]
    steps:
      - name: second-sync
        editApp:
          merge:
            operation:
              sync:
                resources:
                  - {kind: ConfigMap, name: settings}
                  - {kind: ConfigMap, name: added, namespace: elsewhere}
                  - {kind: Secret, name: settings, group: example.com}
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Succeeded}
          resources: [*changed, {ref: ConfigMap/added, absent: true}, {ref: Secret/settings, absent: true}]
  - name: selective-any-kind
    summary: A list may name several objects, also cluster-scoped ones and those of other groups.
    features: [selective-sync]
    insert:
      change:
        - name: other-kinds
          commit:
            manifests:
              - {apiVersion: v1, kind: Namespace, metadata: {name: conformance-selected}}
              - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader}}
    steps:
      - name: second-sync
        editApp:
          jq: |
            .operation.sync.resources = [
              {kind: "Namespace", name: "conformance-selected"},
              {group: "rbac.authorization.k8s.io", kind: "Role", name: "reader", namespace: .spec.destination.namespace}
            ]
      - name: outcome
        eventually:
          app: {sync: OutOfSync, operation: Succeeded}
          resources: [{ref: Namespace/conformance-selected}, {ref: Role/reader}, {ref: ConfigMap/added, absent: true}]
  - name: selective-of-everything
    summary: A list of everything, the hook included, prunes the one that left Git, but still runs no hook and is not recorded.
    features: [selective-sync]
    steps:
      - name: second-sync
        editApp:
          jq: |
            .operation.sync = {
              prune: true,
              resources: [{kind: "Secret", name: "settings"}, {kind: "ConfigMap", name: ("settings", "added", "hook", "retired")}]
            }
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded, newHistory: 0}
          resources: [*changed, {ref: ConfigMap/retired, absent: true}, {ref: ConfigMap/hook, absent: true}]
  - name: apply-strategy
    summary: The strategy apply applies everything but the hook.
    features: [sync-strategy-apply]
    patches: *every-phase
    steps:
      - name: second-sync
        sync: {skipHooks: true}
      - name: outcome
        eventually:
          app: {operation: Succeeded}
          resources: [*changed, {ref: ConfigMap/added}, {ref: ConfigMap/hook, absent: true}]
