apiVersion: argocd-conformance/v1
kind: Scenario
name: impersonation
summary: With impersonation on, a sync has only the rights of the service account that the project gives its destination.
labels: [projects]
features: [sync-impersonation]
application:
  spec: {project: impersonation}
steps:
  - name: project
    apply:
      manifests:
        - &project
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: impersonation}
          spec: &rules
            sourceRepos: ["*"]
            destinations: [{}]
            destinationServiceAccounts:
              - &other-server {server: "https://127.0.0.1:1", namespace: "*", defaultServiceAccount: other-server}
              - &other-namespace {server: "*", namespace: elsewhere, defaultServiceAccount: other-namespace}
              - {server: "https://*", namespace: "*", defaultServiceAccount: deployer}
              - {server: "*", namespace: "*", defaultServiceAccount: later-match}
  - name: rights
    apply:
      manifests:
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: deployer}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: deployer}, rules: [{apiGroups: [""], resources: [configmaps], verbs: [get, create, patch]}]}
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: deployer}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: deployer}
          subjects: [{kind: ServiceAccount, name: deployer}]
  - name: install
    commit: {fixture: settings}
  - name: compared
    eventually: {app: {sync: OutOfSync}}
  - name: first-sync
    sync: {}
  - name: judged
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: replace
    commit: {remove: ConfigMap/settings, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: successor}}]}
  - name: prune
    sync: {prune: true}
  - name: pruning-judged
    eventually:
      app: {operation: Failed, message: 'serviceaccount:[^:]+:deployer" cannot delete'}
      resources: [{ref: ConfigMap/settings}]
variants:
  - name: first-match
    summary: The first entry that matches is used, even before an exact one, in the destination's namespace. So the sync can create, but prunes only once the account may.
    settings: &enabled {config: {application.sync.impersonation.enabled: "true"}, params: {application.namespaces: "/^tenant-ahead-(?!x).*$/, impersonating-tenant"}}
    insert:
      project:
        - name: add-exact-entry
          edit: {ref: AppProject/impersonation, jq: '.spec.destinationServiceAccounts += [.spec.destinations[0] + {defaultServiceAccount: "exact-match"}]'}
      pruning-judged:
        - &grant {name: grant, edit: {ref: Role/deployer, jq: '.rules[0].verbs += ["delete"]'}}
        - {name: prune-again, sync: {prune: true}}
        - {name: pruned, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings, absent: true}]}}

  - name: turned-off
    summary: By default the entries are ignored, and Argo CD syncs and deletes with its own rights.
    control: true
    features: [sync-impersonation, deletion-impersonation]
    application: &cascade {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}
    steps:
      - name: pruning-judged
        eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings, absent: true}]}
    insert:
      pruning-judged:
        - {name: delete-app, deleteApp: {}}
        - {name: deleted, eventually: {resources: [{ref: ConfigMap/successor, absent: true}]}}

  - name: set-to-false
    summary: They are ignored with the value false too.
    control: true
    settings: {config: {application.sync.impersonation.enabled: "false"}}
    steps:
      - {name: pruning-judged, eventually: {app: {sync: Synced, operation: Succeeded}}}

  - name: exact-entry
    summary: An entry may spell out the server and the namespace, and its account is used to create and to update.
    settings: *enabled
    insert:
      project:
        - name: spell-out
          edit: {ref: AppProject/impersonation, jq: '.spec.destinationServiceAccounts[2] += {server: "https://kubernetes.default.svc", namespace: .spec.destinations[0].namespace}'}
      judged: [{name: read-only, edit: {ref: Role/deployer, jq: '.rules[0].verbs = ["get"]'}}]
    steps:
      - name: replace
        commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: successor}}]}
      - name: pruning-judged
        eventually:
          app: {operation: Failed}
          resources: [{ref: Application, path: '[.status.operationState.syncResult.resources[].message | scan(":deployer. cannot ([a-z]+)")[]] | sort', equals: [create, patch]}]

  - name: every-way
    summary: The account is also used for a hook, a server-side apply and a replace.
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    insert:
      rights: [{name: read-only, edit: {ref: Role/deployer, jq: '.rules[0].verbs = ["get"]'}}]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {argocd.argoproj.io/hook: Sync}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: replaced, annotations: {argocd.argoproj.io/sync-options: Replace=true}}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: server-side, annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}}}
      - name: judged
        eventually:
          app: {operation: Failed}
          resources:
            - {ref: Application, path: '[.status.operationState.syncResult.resources[] | select(.message | test(":deployer. cannot")).name] | sort', equals: [hook, replaced, server-side]}

  - name: account-elsewhere
    summary: An entry may name the account's namespace.
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *rules, destinationServiceAccounts: [{server: "*", namespace: "*", defaultServiceAccount: "elsewhere:deployer"}]}}]}
      - name: judged
        eventually: {app: {operation: Failed, message: '"system:serviceaccount:elsewhere:deployer" cannot'}, resources: [&absent {ref: ConfigMap/settings, absent: true}]}

  - name: no-destination-namespace
    summary: If neither the entry nor the destination names a namespace, the account is in that of the Application.
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    insert:
      install: [{name: no-namespace, editApp: {merge: {spec: {destination: {namespace: ""}}}}}]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: &anywhere {<<: *rules, destinations: [{namespace: "*"}], clusterResourceWhitelist: [{group: "*", kind: "*"}]}}]}
      - &cluster-role
        name: install
        commit: {manifests: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: impersonation}}]}
      - name: judged
        eventually: {app: {operation: Failed, message: '"system:serviceaccount:argocd[^:]*:deployer" cannot'}}

  - name: app-in-other-namespace
    summary: That holds for an Application outside Argo CD's namespace too.
    settings: *enabled
    omit: [compared, first-sync, replace, prune, pruning-judged]
    insert:
      install:
        - name: tenant
          apply:
            manifests:
              - {apiVersion: v1, kind: Namespace, metadata: {name: impersonating-tenant}}
              - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: tenant, namespace: impersonating-tenant}, spec: {project: impersonation, source: {path: .}}}
        - {name: sync-without-namespace, edit: {ref: Application/tenant, namespace: impersonating-tenant, merge: {spec: {destination: {namespace: ""}}, operation: {sync: {}}}}}
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *anywhere, sourceNamespaces: ["*"]}}]}
      - *cluster-role
      - name: judged
        eventually:
          resources: [{ref: Application/tenant, namespace: impersonating-tenant, path: '.status.operationState.syncResult.resources[].message', matches: '"system:serviceaccount:impersonating-tenant:deployer" cannot'}]

  - name: no-match
    summary: If no entry matches, the sync is an error. So it is if the first match names no valid account.
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    insert:
      judged:
        - name: add-invalid
          edit: {ref: AppProject/impersonation, jq: '.spec.destinationServiceAccounts += [{server: "*", namespace: "*", defaultServiceAccount: ("deploy*", "deployer")}]'}
        - {name: compare, refresh: {}}
        - {name: second-sync, sync: {}}
        - {name: invalid, eventually: {app: {operation: Error, message: contains invalid chars}, resources: [*absent]}}
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *rules, destinationServiceAccounts: [*other-server, *other-namespace]}}]}
      - name: judged
        eventually: {app: {operation: Error, message: no matching service account}, resources: [*absent]}

  - name: no-entries
    summary: So it is if the project has no entries at all.
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {sourceRepos: ["*"], destinations: [{}]}}]}
      - name: judged
        eventually: {app: {operation: Error, message: no matching service account}, resources: [*absent]}

  - name: automated-elsewhere
    summary: An automated sync to another cluster, which the app gives by name, uses the entry for that cluster's server.
    settings: *enabled
    application: {spec: {destination: {name: second}, syncPolicy: {automated: {}}}}
    omit: [rights, compared, first-sync, replace, prune, pruning-judged]
    steps:
      - name: project
        apply:
          manifests:
            - <<: *project
              spec:
                <<: *rules
                destinations: [{server: "*", namespace: "*"}]
                destinationServiceAccounts: [*other-server, {server: "scenario://second", namespace: "?*", defaultServiceAccount: default}]
      - name: judged
        eventually: {app: {operation: Failed, message: 'serviceaccount:[^:]+:default" cannot'}, resources: [{<<: *absent, cluster: second}]}

  - name: deletion
    summary: The app's objects are deleted with the account's rights too.
    features: [deletion-impersonation]
    application: *cascade
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    insert:
      judged:
        - {name: delete-app, deleteApp: {}}
        - name: forbidden
          eventually: {app: {condition: DeletionError, message: 'deployer" cannot delete'}, resources: [{ref: ConfigMap/settings}]}
        - *grant
        - {name: deleted, eventually: {resources: [*absent]}}

  - name: delete-hook
    summary: A PostDelete hook is created with those rights too.
    features: [deletion-impersonation]
    application: *cascade
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    insert:
      install:
        - {name: add-hook, commit: {manifests: [{apiVersion: v1, kind: Secret, metadata: {name: farewell, annotations: {argocd.argoproj.io/hook: PostDelete}}}]}}
      judged:
        - *grant
        - {name: delete-app, deleteApp: {}}
        - {name: forbidden, eventually: {app: {condition: DeletionError, message: 'deployer" cannot create resource "secrets"'}, resources: [*absent]}}

  - name: deletion-without-match
    summary: If no entry matches any more, the objects are not deleted with Argo CD's own rights instead.
    features: [deletion-impersonation]
    application: *cascade
    settings: *enabled
    omit: [replace, prune, pruning-judged]
    insert:
      judged:
        - {name: drop-entries, edit: {ref: AppProject/impersonation, jq: '.spec.destinationServiceAccounts |= .[:2]'}}
        - {name: dropped, consistently: {app: {sync: Synced}}}
        - {name: delete-app, deleteApp: {}}
        - {name: refused, eventually: {app: {condition: DeletionError, message: no matching service account}, resources: [{ref: ConfigMap/settings}]}}
