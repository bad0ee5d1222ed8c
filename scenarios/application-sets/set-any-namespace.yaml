apiVersion: argocd-conformance/v1
kind: Scenario
name: set-any-namespace
summary: A set outside Argo CD's namespace is reconciled only if the controller is told to look there.
labels: [application-sets]
features: [set-any-namespace]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - {name: provider, commit: {repo: web, files: {api/v1/version.json: '{"version": "1.22.0"}'}}}
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - {apiVersion: v1, kind: Namespace, metadata: {name: set-tenant-red}}
        - {apiVersion: v1, kind: Namespace, metadata: {name: set-stranger}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: tenant, namespace: set-tenant-red}
          spec: &spec
            generators: [{list: {elements: [{id: red}]}}]
            syncPolicy: {preserveResourcesOnDeletion: true}
            template:
              metadata: {name: tenant, namespace: set-stranger}
              spec: {source: {path: app}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: tenant, namespace: set-stranger}
          spec: *spec
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Application/tenant, namespace: set-tenant-red}]
  - name: ignored
    consistently:
      resources: [&stranger {ref: Application.argoproj.io, namespace: set-stranger, count: 0}]
variants:
  - name: listed
    summary: A set in a namespace that matches makes its Application there whatever its template says, updates it, and finds the Secrets of Argo CD's clusters. One in another is ignored.
    settings: &tenants
      params:
        application.namespaces: set-tenant-*
        applicationsetcontroller.namespaces: set-tenant-*
        # The controller does not start with other namespaces unless these are restricted.
        applicationsetcontroller.enable.scm.providers: "false"
    insert:
      ignored:
        - {name: change, edit: {ref: ApplicationSet/tenant, namespace: set-tenant-red, merge: {spec: {template: {metadata: {labels: {tier: gold}}}}}}}
        - {name: updated, eventually: {resources: [{ref: Application/tenant, namespace: set-tenant-red, path: .metadata.labels.tier, equals: gold}]}}
        - name: ask-for-clusters
          edit:
            ref: ApplicationSet/tenant
            namespace: set-tenant-red
            merge: {spec: {generators: [{clusters: {selector: {matchLabels: {cluster: second}}}}], template: {spec: {destination: {server: null, name: '{{name}}'}}}}}
        - {name: cluster-found, eventually: {resources: [{ref: Application/tenant, namespace: set-tenant-red, path: .spec.destination.name, equals: second}]}}
        - &ask-provider
          name: ask-provider
          edit:
            ref: ApplicationSet/tenant
            namespace: set-tenant-red
            merge: {spec: {generators: [{scmProvider: {gitea: {api: "scenario://web", owner: acme, tokenRef: {secretName: missing, key: none}}}}]}}
        - name: refused
          eventually:
            resources: [&error {ref: ApplicationSet/tenant, namespace: set-tenant-red, path: '[.status.conditions[].message] | join(" ")', matches: providers are disabled}]
  - name: templated-project
    summary: Its Applications may use only the projects that list its namespace.
    settings: *tenants
    insert:
      ignored:
        - name: choose-projects
          apply:
            manifests:
              - &project
                apiVersion: argoproj.io/v1alpha1
                kind: AppProject
                metadata: {name: set-tenant-own}
                spec: &rules {sourceRepos: ["*"], destinations: [{}], sourceNamespaces: [set-tenant-red]}
              - {<<: *project, metadata: {name: set-tenant-next-door}, spec: {<<: *rules, sourceNamespaces: [set-tenant-blue]}}
              - {<<: *project, metadata: {name: set-tenant-platform}, spec: {<<: *rules, sourceNamespaces: []}}
              - apiVersion: argoproj.io/v1alpha1
                kind: ApplicationSet
                metadata: {name: projects, namespace: set-tenant-red}
                spec:
                  <<: *spec
                  generators: [{list: {elements: [{id: own}, {id: next-door}, {id: platform}]}}]
                  template: {metadata: {name: 'tenant-{{id}}'}, spec: {project: 'set-tenant-{{id}}', source: {path: app}}}
        - name: judged
          eventually:
            within: 60s
            resources:
              - {ref: Application/tenant-own, namespace: set-tenant-red, path: .status.sync.status, equals: OutOfSync}
              - &rejected {ref: Application/tenant-next-door, namespace: set-tenant-red, path: '[.status.conditions[].message] | join(" ")', matches: not (allowed|permitted) to use project}
              - {<<: *rejected, ref: Application/tenant-platform}
  - name: regular-expression
    summary: The list may hold names, and regular expressions between slashes. Argo CD's own namespace still counts, and its clusters are found from the others. Sets there keep to their own Applications and Secrets, and to the allowed providers.
    settings:
      params:
        applicationsetcontroller.namespaces: set-other, /^set-(?!stranger).*-red$/
        # This URL has no host, and the set that names it lacks its Secret, so it asks nobody.
        applicationsetcontroller.allowed.scm.providers: https:///listed/
    insert:
      ignored:
        - name: more-sets
          commit:
            manifests:
              - {apiVersion: v1, kind: Namespace, metadata: {name: set-other}}
              - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: tenant, namespace: set-other}, spec: {<<: *spec, generators: [{clusters: {}, selector: {matchLabels: {name: in-cluster}}}]}}
              - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: at-home}, spec: *spec}
              - {apiVersion: v1, kind: Namespace, metadata: {name: set-other-too}}
              - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: tenant, namespace: set-other-too}, spec: *spec}
        - {name: more-apps, eventually: {resources: [{ref: Application/tenant, namespace: set-other}, {ref: Application/tenant}]}}
        - {name: empty, edit: {ref: ApplicationSet/tenant, namespace: set-other, merge: {spec: {generators: [{list: {elements: []}}]}}}}
        - {name: removed, eventually: {resources: [{ref: Application/tenant, namespace: set-other, absent: true}]}}
        - *ask-provider
        - {name: refused, eventually: {resources: [{<<: *error, matches: not allowed}]}}
        - {name: ask-listed, edit: {ref: ApplicationSet/tenant, namespace: set-tenant-red, jq: '.spec.generators[0].scmProvider.gitea.api = "https:///listed/"'}}
        - {name: own-secrets, eventually: {resources: [{<<: *error, matches: secret set-tenant-red/missing}]}}
        - name: others-untouched
          consistently:
            since: more-apps
            resources:
              - {ref: Application/tenant, namespace: set-tenant-red, path: .metadata.uid, sameAs: installed}
              # The application controller is not told to look there.
              - {ref: Application/tenant, namespace: set-tenant-red, path: '.status.sync.status // ""', equals: ""}
              - {ref: Application.argoproj.io, namespace: set-other-too, count: 0}
  - name: not-listed
    summary: By default both are ignored.
    control: true
    steps:
      - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
      - {name: ignored, consistently: {resources: [*stranger, {ref: Application.argoproj.io, namespace: set-tenant-red, count: 0}]}}
