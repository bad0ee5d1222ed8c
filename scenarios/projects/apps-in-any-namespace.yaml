apiVersion: argocd-conformance/v1
kind: Scenario
name: apps-in-any-namespace
summary: An Application outside Argo CD's namespace is reconciled if both the installation and its project list that namespace.
labels: [projects]
settings: {params: {application.namespaces: "tenant-glob-*, /^tenant-regex-[0-9]$/"}}
application:
  # It is in Argo CD's namespace, so it may use the project whatever sourceNamespaces says.
  spec: {project: tenants, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests:
        - &project
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: tenants}
          spec: &rules {sourceRepos: ["*"], destinations: [{}], sourceNamespaces: ["tenant-*"]}
  - name: install
    commit: {fixture: settings, files: {tenant/tenant.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: tenant}"}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: tenant
    apply:
      manifests:
        - {apiVersion: v1, kind: Namespace, metadata: {name: tenant-glob-a}}
        - &app
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: tenant, namespace: tenant-glob-a}
          spec: {project: tenants, source: {path: tenant}, syncPolicy: {automated: {}}}
  - name: judged
    eventually: {resources: [{ref: ConfigMap/tenant}]}
variants:
  - name: enabled
    summary: Its objects are marked with its namespace too, so apps of one name in two namespaces are told apart.
    features: [apps-in-any-namespace]
    steps:
      - name: judged
        eventually:
          resources:
            - {ref: ConfigMap/tenant, path: '.metadata | .annotations["argocd.argoproj.io/tracking-id"] // .labels["app.kubernetes.io/instance"]', matches: ^tenant-glob-a_tenant}

  - name: whole-life
    summary: It heals and deletes its objects as any app does, and leaves those of its namesake in another namespace alone.
    features: [apps-in-any-namespace]
    steps:
      - name: tenant
        apply:
          manifests:
            - {apiVersion: v1, kind: Namespace, metadata: {name: tenant-glob-one}}
            - {apiVersion: v1, kind: Namespace, metadata: {name: tenant-glob-two}}
            - <<: *app
              metadata: {name: tenant, namespace: tenant-glob-one, finalizers: [resources-finalizer.argocd.argoproj.io]}
              spec: {project: tenants, source: {path: tenant}, syncPolicy: &healing {automated: {prune: true, selfHeal: true}}}
            - {<<: *app, metadata: {name: tenant, namespace: tenant-glob-two}, spec: {project: tenants, source: {path: namesake}, syncPolicy: *healing}}
      - name: judged
        eventually:
          resources:
            - {ref: ConfigMap/tenant}
            - {ref: ConfigMap/namesake}
            - {ref: Application/tenant, namespace: tenant-glob-one, path: '.status | [.sync.status, .operationState.phase]', equals: [Synced, Succeeded]}
    insert:
      install: [{name: namesake, commit: {into: namesake, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: namesake}}]}}]
      judged:
        - {name: drift, delete: {ref: ConfigMap/tenant}}
        - {name: healed, eventually: {within: 45s, resources: [{ref: ConfigMap/tenant, path: .metadata.uid, changedSince: judged}]}}
        # A deletion leaves the objects that the controller has not yet seen.
        - {name: settled, consistently: {resources: [{ref: ConfigMap/tenant}]}}
        - {name: delete-tenant, delete: {ref: Application/tenant, namespace: tenant-glob-one}}
        - name: deleted
          eventually:
            resources:
              - {ref: Application/tenant, namespace: tenant-glob-one, absent: true}
              - {ref: ConfigMap/tenant, absent: true}
              - {ref: ConfigMap/namesake, path: .metadata.uid, sameAs: judged}

  - name: regular-expression
    summary: The installation's list may hold regular expressions between slashes.
    features: [app-namespaces-regex]
    steps:
      - name: tenant
        apply: {manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: tenant-regex-1}}, {<<: *app, metadata: {name: tenant, namespace: tenant-regex-1}}]}

  - name: look-ahead
    summary: An expression may leave a namespace out by a negative look-ahead.
    features: [app-namespaces-regex]
    # These are the settings of the scenario impersonation, which saves an installation.
    settings: {config: {application.sync.impersonation.enabled: "true"}, params: {application.namespaces: "/^tenant-ahead-(?!x).*$/, impersonating-tenant"}}
    application: {spec: {syncPolicy: null}}
    omit: [installed]
    steps:
      - name: tenant
        apply:
          manifests:
            - {apiVersion: v1, kind: Namespace, metadata: {name: tenant-ahead-x}}
            - {apiVersion: v1, kind: Namespace, metadata: {name: tenant-ahead-y}}
            - {<<: *app, metadata: {name: tenant, namespace: tenant-ahead-x}, spec: &manual {project: tenants, source: {path: tenant}}}
            - {<<: *app, metadata: {name: tenant, namespace: tenant-ahead-y}, spec: *manual}
      - name: judged
        eventually:
          resources:
            - {ref: Application/tenant, namespace: tenant-ahead-y, path: .status.sync.status, equals: OutOfSync}
            - {ref: Application/tenant, namespace: tenant-ahead-x, path: .status, absent: true}

  - name: not-enabled
    summary: An Application in a namespace that the installation does not list is left alone.
    control: true
    features: [apps-in-any-namespace, app-namespaces-regex]
    steps:
      - name: tenant
        apply: {manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: tenant-regex-x}}, {<<: *app, metadata: {name: tenant, namespace: tenant-regex-x}}]}
      - name: judged
        consistently:
          resources: [{ref: ConfigMap/tenant, absent: true}, {ref: Application/tenant, namespace: tenant-regex-x, path: .status, absent: true}]

  - name: not-in-project
    summary: An Application in a namespace that its project does not list is refused.
    features: [project-source-namespaces]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *rules, sourceNamespaces: [tenant-glob-b, tenant-glob, glob-a, "tenant-regex-*"]}}]}
      - &refused
        name: judged
        eventually:
          resources:
            - {ref: Application/tenant, namespace: tenant-glob-a, path: "[.status.conditions[].message] | join(\" \")", matches: not permitted to use project}
            - {ref: ConfigMap/tenant, absent: true}

  - name: none-in-project
    summary: A project that lists no namespace serves only Argo CD's own.
    features: [project-source-namespaces]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *rules, sourceNamespaces: []}}]}
      - *refused

  - name: default-project
    summary: That holds for the project default too.
    features: [project-source-namespaces]
    steps:
      - name: tenant
        apply:
          manifests:
            - {apiVersion: v1, kind: Namespace, metadata: {name: tenant-glob-a}}
            - {<<: *app, spec: {project: default, source: {path: tenant}, syncPolicy: {automated: {}}}}
      - *refused

  - name: in-project
    summary: One in a namespace that its project lists by name is not.
    control: true
    features: [project-source-namespaces]
    steps:
      - name: project
        apply: {manifests: [{<<: *project, spec: {<<: *rules, sourceNamespaces: [tenant-glob-b, tenant-glob-a]}}]}
