apiVersion: argocd-conformance/v1
kind: Scenario
name: orphaned-objects
summary: A project can warn its apps of objects in their namespace that belong to no app.
labels: [projects]
application:
  spec: {project: orphaned-objects, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests:
        - &project
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: orphaned-objects}
          spec: &open {sourceRepos: ["*"], destinations: [{}]}
  - name: strays
    apply:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: stray}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: left-over}}
        - {apiVersion: v1, kind: Secret, metadata: {name: stray}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: stray}}
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: compare
    refresh: {}
  - name: judged
    consistently: &no-warning {resources: [{ref: Application, path: "[.status.conditions[]?] | length", equals: 0}]}
variants:
  - name: not-asked-for
    summary: There is no warning by default, nor with warn false or left out.
    control: true
    features: [orphan-warning]
    insert:
      judged:
        - {name: monitor-only, edit: {ref: AppProject/orphaned-objects, merge: {spec: {orphanedResources: {warn: false}}}}}
        - {name: still-none, consistently: *no-warning}
        - {name: leave-out, edit: {ref: AppProject/orphaned-objects, jq: '.spec.orphanedResources = {}'}}
        - {name: none-by-default, consistently: *no-warning}

  - name: warned
    summary: The warning counts the strays, but not Kubernetes' own objects, another app's, or kinds that the project denies. Each app of the project gets it, until warn is false.
    features: [orphan-warning]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *open, orphanedResources: {warn: true}, namespaceResourceBlacklist: [{group: "", kind: Secret}]}}]}
      - name: judged
        eventually: {app: {sync: Synced, condition: OrphanedResourceWarning, message: has 3 orphaned}}
    insert:
      strays:
        - {name: root-certificate, apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: kube-root-ca.crt}}], serverSide: true}}
      installed:
        - {name: other-source, commit: {into: other, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]}}
        - {name: other-app, app: not-an-orphan, createApp: {spec: {source: {path: other}, syncPolicy: {automated: {}}}}}
        - {name: other-installed, app: not-an-orphan, eventually: {app: {sync: Synced}, resources: [{ref: ServiceAccount/default}]}}
      judged:
        - {name: join, app: not-an-orphan, editApp: {merge: {spec: {project: orphaned-objects}}}}
        - {name: other-warned, app: not-an-orphan, eventually: {app: {condition: OrphanedResourceWarning, message: has 3 orphaned}}}
        - {name: tidy, delete: {ref: ConfigMap/left-over}}
        - {name: one-less, eventually: {app: {condition: OrphanedResourceWarning, message: has 2 orphaned}}}
        - {name: stop-warning, edit: {ref: AppProject/orphaned-objects, merge: {spec: {orphanedResources: {warn: false}}}}}
        - {name: no-warning, eventually: *no-warning}

  - name: owned
    summary: What an object of the app owns is no orphan, nor is any other object that has an owner.
    features: [orphan-warning]
    insert:
      strays:
        # The garbage collector leaves an object whose owner is of an unknown kind.
        - name: owned-stray
          apply: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: kept, ownerReferences: [{apiVersion: example.com/v1, kind: Keeper, name: keeper, uid: made-up}]}}]}
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *open, orphanedResources: {warn: true}}}]}
      - {name: install, commit: {fixture: api}}
      - {name: installed, eventually: {app: {sync: Synced, health: Healthy}, resources: [{ref: Pod}]}}
      - {name: judged, eventually: {app: {condition: OrphanedResourceWarning, message: has 4 orphaned}}}

  - name: api-server-service
    summary: In the namespace default, the Service kubernetes is no orphan.
    features: [orphan-warning]
    application: {spec: {destination: {namespace: default}}}
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *open, orphanedResources: {warn: true}, namespaceResourceWhitelist: [{group: "", kind: Service}]}}]}
      - name: strays
        apply: {manifests: [{apiVersion: v1, kind: Service, metadata: {name: orphaned-stray}, spec: {clusterIP: None}}]}
      - name: install
        commit: {manifests: [{apiVersion: v1, kind: Service, metadata: {name: orphaned-managed}, spec: {clusterIP: None}}]}
      - name: judged
        eventually: {app: {condition: OrphanedResourceWarning, message: has 1 orphaned}, resources: [{ref: Service/kubernetes}]}

  - name: account-token
    summary: The token of the default service account is no orphan, but an object of an app that is gone is one.
    features: [orphan-warning]
    # In the second cluster, no controller deletes a token for its made-up UID.
    application: {spec: {destination: {name: second}}}
    omit: [strays]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *open, destinations: [{server: "*", namespace: "*"}], orphanedResources: {warn: true}}}]}
      - name: judged
        eventually: {app: {sync: Synced, condition: OrphanedResourceWarning, message: has 1 orphaned}}
    insert:
      install:
        - name: add-strays
          commit:
            manifests:
              - {apiVersion: v1, kind: ConfigMap, metadata: {name: abandoned}}
              - apiVersion: v1
                kind: Secret
                type: kubernetes.io/service-account-token
                metadata: {name: default-token-abcde, annotations: {kubernetes.io/service-account.name: default, kubernetes.io/service-account.uid: made-up}}
      installed:
        - name: disown-token
          edit: {ref: Secret/default-token-abcde, cluster: second, jq: 'del(.metadata | .labels, .annotations["argocd.argoproj.io/tracking-id"])'}
        - name: abandon
          edit:
            ref: ConfigMap/abandoned
            cluster: second
            jq: '.metadata |= . + {labels: {"app.kubernetes.io/instance": "gone"}, annotations: {"argocd.argoproj.io/tracking-id": "gone:/ConfigMap:\(.namespace)/abandoned"}}'
        - {name: remove-strays, commit: {remove: [ConfigMap/abandoned, Secret/default-token-abcde]}}

  - name: look-alikes
    summary: Only the exact objects of Kubernetes are exempt, and the warning goes once rules name every stray.
    features: [orphan-warning, orphan-ignore-rules]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *open, orphanedResources: {warn: true}}}]}
      - name: strays
        apply:
          manifests:
            - {apiVersion: v1, kind: Service, metadata: {name: kubernetes}, spec: {clusterIP: None}}
            - {apiVersion: v1, kind: ServiceAccount, metadata: {name: not-default}}
            - {apiVersion: v1, kind: Secret, metadata: {name: kube-root-ca.crt}}
      - name: judged
        eventually: {app: {condition: OrphanedResourceWarning, message: has 3 orphaned}}
    insert:
      judged:
        - name: name-them
          edit:
            ref: AppProject/orphaned-objects
            merge: {spec: {orphanedResources: {ignore: [{kind: Service, name: kubernetes}, {kind: ServiceAccount, name: not-default}, {kind: Secret, name: "*.crt"}]}}}
        - {name: no-warning, eventually: *no-warning}

  - name: ignored
    summary: A rule hides the objects of a kind, of a group, or with a name that matches its pattern.
    features: [orphan-ignore-rules]
    steps:
      - name: project
        apply:
          manifests:
            - <<: *project
              spec: {<<: *open, orphanedResources: {warn: true, ignore: [{kind: Secret}, {group: rbac.authorization.k8s.io}, {kind: ConfigMap, name: "left-*"}]}}
      - name: judged
        eventually: {app: {condition: OrphanedResourceWarning, message: has 1 orphaned}}
    insert:
      judged:
        - {name: richer-pattern, edit: {ref: AppProject/orphaned-objects, jq: '.spec.orphanedResources.ignore[2].name = "{left-????,[r-t]tray}"'}}
        - {name: no-warning, eventually: *no-warning}

  - name: not-ignored
    summary: A rule hides nothing unless its group, kind and name all match.
    control: true
    features: [orphan-ignore-rules]
    steps:
      - name: project
        apply:
          manifests:
            - <<: *project
              spec: {<<: *open, orphanedResources: {warn: true, ignore: [{group: apps, kind: Role}, {kind: Service, name: stray}, {kind: ConfigMap, name: other}, {kind: ConfigMap, name: left}]}}
      - name: judged
        eventually: {app: {condition: OrphanedResourceWarning, message: has 4 orphaned}}
