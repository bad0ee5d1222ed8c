apiVersion: argocd-conformance/v1
kind: Scenario
name: project-kinds
summary: An object that the project does not permit has no sync status, and fails the sync before anything is applied.
labels: [projects]
application:
  spec: {project: project-kinds}
steps:
  - name: project
    apply:
      manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: project-kinds}, spec: {destinations: [{}]}}]
  # The app has no repository until this edit, so it is never compared under other rules.
  - name: rules
    edit: {ref: AppProject/project-kinds, merge: {spec: {sourceRepos: ["*"], clusterResourceWhitelist: &all [{group: "*", kind: "*"}]}}}
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: account}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: role}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: kinds-one}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: kinds-two}}
        - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: kinds-class}, value: 1}
  - name: compared
    eventually: {app: {sync: OutOfSync}}
  - name: manual-sync
    sync: {}
  - name: judged
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}, {ref: ClusterRole/kinds-one}]}
variants:
  - name: permitted
    summary: Every namespaced kind is permitted by default, and every cluster-scoped one by a list of wildcards.
    control: true
    features: [project-cluster-allow-list, project-cluster-deny-list, project-cluster-resource-names, project-namespaced-allow-list, project-namespaced-deny-list]

  - name: no-cluster-allow-list
    summary: No cluster-scoped kind is permitted by default.
    features: [project-cluster-allow-list]
    steps:
      - name: rules
        edit: {ref: AppProject/project-kinds, merge: {spec: {sourceRepos: ["*"]}}}
      - name: judged
        eventually:
          app: {operation: Failed}
          resources:
            - &nothing-applied {ref: ConfigMap/settings, absent: true}
            - &refused
              ref: Application
              # Lists the objects on which the comparison and the sync agree.
              path: >-
                [.status.resources[] | select(.status == "Unknown") | .name] as $unknown
                | [.status.operationState.syncResult.resources[] | select(.message | test("not permitted")) | .name]
                | select(sort == ($unknown | sort)) | sort
              equals: [kinds-class, kinds-one, kinds-two]

  - name: cluster-allow-list
    summary: Only the cluster-scoped kinds whose group and kind are listed are permitted.
    features: [project-cluster-allow-list]
    steps:
      - name: rules
        edit:
          ref: AppProject/project-kinds
          merge:
            spec:
              sourceRepos: ["*"]
              clusterResourceWhitelist: [&cluster-roles {group: rbac.authorization.k8s.io, kind: ClusterRole}, {group: "", kind: PriorityClass}, {group: scheduling.k8s.io, kind: Other}]
      - name: judged
        eventually: {app: {operation: Failed}, resources: [*nothing-applied, {<<: *refused, equals: [kinds-class]}]}

  - name: cluster-deny-list
    summary: The cluster-scoped deny list beats the allow list, and leaves namespaced kinds alone.
    features: [project-cluster-deny-list]
    steps:
      - name: rules
        edit:
          ref: AppProject/project-kinds
          merge: {spec: {sourceRepos: ["*"], clusterResourceWhitelist: *all, clusterResourceBlacklist: [{group: "rbac.*", kind: "*"}]}}
      - name: judged
        eventually: {app: {operation: Failed}, resources: [*nothing-applied, {<<: *refused, equals: [kinds-one, kinds-two]}]}

  - name: names
    summary: A name pattern narrows an entry of either cluster-scoped list, and what it permits is synced.
    features: [project-cluster-resource-names]
    steps:
      - name: rules
        edit:
          ref: AppProject/project-kinds
          merge:
            spec:
              sourceRepos: ["*"]
              clusterResourceWhitelist: [{<<: *cluster-roles, name: "*-one"}, {group: scheduling.k8s.io, kind: PriorityClass}, {group: "", kind: Namespace, name: "kinds-[ab]?"}]
              clusterResourceBlacklist: [{group: "*", kind: "*", name: "kinds-c*"}, {group: "", kind: Namespace, name: "kinds-b*"}]
      - name: judged
        eventually: {app: {operation: Failed}, resources: [*nothing-applied, {<<: *refused, equals: [kinds-b1, kinds-class, kinds-d1, kinds-two]}]}
    insert:
      install:
        - name: namespaces
          commit:
            manifests:
              - {apiVersion: v1, kind: Namespace, metadata: {name: kinds-a1}}
              - {apiVersion: v1, kind: Namespace, metadata: {name: kinds-b1}}
              - {apiVersion: v1, kind: Namespace, metadata: {name: kinds-d1}}
      judged:
        - {name: drop-refused, commit: {remove: [Namespace/kinds-a1, Namespace/kinds-b1, Namespace/kinds-d1, ClusterRole/kinds-two, PriorityClass/kinds-class]}}
        - {name: sync-the-rest, sync: {}}
        - {name: synced, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ClusterRole/kinds-one}]}}

  - name: namespaced-allow-list
    summary: With a namespaced allow list, only its kinds are permitted.
    features: [project-namespaced-allow-list]
    steps:
      - name: rules
        edit:
          ref: AppProject/project-kinds
          merge: {spec: {sourceRepos: ["*"], clusterResourceWhitelist: *all, namespaceResourceWhitelist: [{group: "", kind: Role}, {group: "", kind: ConfigMap}, {group: apps, kind: ServiceAccount}]}}
      - name: judged
        eventually: {app: {operation: Failed}, resources: [*nothing-applied, {<<: *refused, equals: [account, role]}]}

  - name: namespaced-deny-list
    summary: The namespaced deny list beats the allow list, and leaves cluster-scoped kinds alone.
    features: [project-namespaced-deny-list]
    steps:
      - name: rules
        edit:
          ref: AppProject/project-kinds
          merge:
            spec:
              sourceRepos: ["*"]
              clusterResourceWhitelist: *all
              namespaceResourceWhitelist: *all
              namespaceResourceBlacklist: [{group: apps, kind: ConfigMap}, {group: "", kind: ServiceAccount}, {group: rbac.authorization.k8s.io, kind: "*"}]
      - name: judged
        eventually: {app: {operation: Failed}, resources: [*nothing-applied, {<<: *refused, equals: [account, role]}]}

  - name: namespaced-deny-all
    summary: A deny list of wildcards refuses every namespaced kind, with no allow list beside it.
    features: [project-namespaced-deny-list]
    steps:
      - name: rules
        edit: {ref: AppProject/project-kinds, merge: {spec: {sourceRepos: ["*"], clusterResourceWhitelist: *all, namespaceResourceBlacklist: *all}}}
      - name: judged
        eventually: {app: {operation: Failed}, resources: [*nothing-applied, {<<: *refused, equals: [account, role, settings]}]}

  - name: denied-hook
    summary: A hook of a denied kind fails the sync too.
    features: [project-namespaced-deny-list]
    patches:
      install: [{ref: ServiceAccount/account, merge: {metadata: {annotations: {argocd.argoproj.io/hook: PostSync}}}}]
    steps:
      - name: rules
        edit: {ref: AppProject/project-kinds, merge: {spec: {sourceRepos: ["*"], clusterResourceWhitelist: *all, namespaceResourceBlacklist: [{group: "", kind: ServiceAccount}]}}}
      - name: judged
        eventually: {app: {operation: Failed, message: ServiceAccount is not permitted}, resources: [*nothing-applied, {ref: ServiceAccount/account, absent: true}]}

  - name: created-namespace
    summary: CreateNamespace cannot make a namespace unless the project permits that kind.
    features: [project-cluster-allow-list]
    application: {spec: {destination: {namespace: kinds-created}, syncPolicy: {syncOptions: [CreateNamespace=true]}}}
    steps:
      - {name: rules, edit: {ref: AppProject/project-kinds, merge: {spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}]}}}}
      - {name: install, commit: {fixture: settings}}
      - name: judged
        eventually: {app: {operation: Failed, message: Namespace is not permitted}, resources: [{ref: Namespace/kinds-created, absent: true}]}

  - name: denied-later
    summary: An object whose kind is denied after it was synced is not deleted with the app.
    features: [project-namespaced-deny-list]
    application: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}
    insert:
      judged:
        - {name: deny, edit: {ref: AppProject/project-kinds, merge: {spec: {namespaceResourceBlacklist: [{group: "", kind: ServiceAccount}]}}}}
        - {name: denied, eventually: {resources: [{ref: Application, path: '.status.resources[] | select(.name == "account").status', equals: Unknown}]}}
        - {name: delete-app, deleteApp: {}}
        - {name: left, eventually: {resources: [{ref: Application, absent: true}, {ref: ConfigMap/settings, absent: true}, {ref: ServiceAccount/account}]}}
