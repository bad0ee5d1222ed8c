apiVersion: argocd-conformance/v1
kind: Scenario
name: set-any-namespace
summary: A set outside Argo CD's namespace is reconciled only if the controller is told to look there.
labels: [application-sets]
features: [set-any-namespace]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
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
    summary: A set in a namespace that matches makes its Application there whatever its template says, and one in another is ignored.
    settings:
      params:
        applicationsetcontroller.namespaces: set-tenant-*
        # The controller does not start with other namespaces unless these are restricted.
        applicationsetcontroller.enable.scm.providers: "false"
  - name: regular-expression
    summary: The list may hold names, and regular expressions between slashes. Argo CD's own namespace still counts, and its clusters are found from the others.
    settings:
      params:
        applicationsetcontroller.namespaces: set-other,/^set-(?!stranger).*-red$/
        applicationsetcontroller.enable.scm.providers: "false"
    insert:
      ignored:
        - name: more-sets
          commit:
            manifests:
              - {apiVersion: v1, kind: Namespace, metadata: {name: set-other}}
              - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: tenant, namespace: set-other}, spec: {<<: *spec, generators: [{clusters: {}, selector: {matchLabels: {name: in-cluster}}}]}}
              - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: at-home}, spec: *spec}
        - {name: more-apps, eventually: {resources: [{ref: Application/tenant, namespace: set-other}, {ref: Application/tenant}]}}
  - name: not-listed
    summary: By default both are ignored.
    control: true
    steps:
      - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
      - {name: ignored, consistently: {resources: [*stranger, {ref: Application.argoproj.io, namespace: set-tenant-red, count: 0}]}}
