apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-options
summary: A chart is rendered whole, for the Application and its cluster, unless the source's options say otherwise.
labels: [helm]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      files: &chart
        Chart.yaml: |
          apiVersion: v2
          name: tiny
          version: 0.1.0
        values.schema.json: '{"properties": {"size": {"type": "integer"}}}'
        templates/seen.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: seen}
          data:
            namespace: {{ .Release.Namespace }}
            kubernetes: {{ .Capabilities.KubeVersion.Version }}
            deployments: "{{ .Capabilities.APIVersions.Has "apps/v1/Deployment" }}"
            widgets: "{{ .Capabilities.APIVersions.Has "example.com/v9/Widget" }}"
            services: "{{ .Capabilities.APIVersions.Has "v1/Service" }}"
            given: "{{ .Values.given }}"
            size: "{{ .Values.size }}"
            lookup: "{{ lookup "v1" "Namespace" "" "default" | len }}"
        templates/release.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: release-{{ .Release.Name }}}
        # Helm passes on whatever is in this folder, and a real CRD would slow every other case.
        crds/definition.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: definition}
  - name: rendered
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources:
        - {ref: Application, path: '.metadata.name as $app | any(.status.resources[]; .name == "release-" + $app)', equals: true}
        - {ref: ConfigMap/seen, path: .data.lookup, equals: "0"}
        - &destination {ref: ConfigMap/seen, path: .data.namespace == .metadata.namespace, equals: true}
        - &kinds {ref: ConfigMap/seen, path: "[.data.deployments, .data.widgets, .data.services]", equals: ["true", "false", "true"]}
        - {ref: ConfigMap/definition}
variants:
  - name: default
    summary: The release has the Application's name and namespace, sees the cluster's kinds but no objects, and includes the folder of CRDs.
    features: [helm-release-name, helm-skip-crds, helm-version]
    control: true
  - name: patch-version
    summary: Templates see the cluster's patch version, where Helm by itself would assume 0.
    features: [cluster-patch-version]
    steps:
      - name: rendered
        eventually: {app: *synced, resources: [{ref: ConfigMap/seen, path: .data.kubernetes, matches: '^v1\.\d+\.[1-9]'}]}
  - name: newer-defaults
    summary: Templates see the destination's namespace and the cluster's version and kinds, tests are rendered, and the schema is enforced.
    features: [cluster-patch-version, helm-namespace, helm-kube-version, helm-api-versions, helm-skip-tests, helm-skip-schema-validation]
    control: true
    steps:
      - &with-test
        name: install
        commit:
          files:
            <<: *chart
            # Argo CD never runs a test, so only one that is also another hook shows whether it was rendered.
            templates/test.yaml: |
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: test, annotations: {helm.sh/hook: "pre-install,test"}}
      - name: rendered
        eventually:
          app: *synced
          resources:
            - *destination
            - *kinds
            - {ref: ConfigMap/seen, path: .data.kubernetes, matches: '^v1\.(29|[3-9]\d)\b'}
            - {ref: ConfigMap/test}
    insert:
      rendered:
        - name: break-schema
          editApp: {merge: {spec: {source: {helm: {valuesObject: {size: large}}}}}}
        - name: refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: "values don't meet the specifications"}}
  - name: release-name
    summary: The release has the name that the source gives.
    features: [helm-release-name]
    application: {spec: {source: {helm: {releaseName: chosen}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: ConfigMap/release-chosen}}
  - name: namespace
    summary: Templates see the source's namespace, while objects without one still go to the destination, which the build environment still names.
    features: [helm-namespace]
    application: {spec: {source: {helm: {namespace: chosen, parameters: [{name: given, value: $ARGOCD_APP_NAMESPACE}]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: [{ref: ConfigMap/seen, path: .data.namespace, equals: chosen}, {<<: *destination, path: .data.given == .metadata.namespace}]}
  - name: capabilities
    summary: Templates see the source's version of Kubernetes and its kinds, and not the cluster's. Each also works without the other.
    features: [helm-kube-version, helm-api-versions]
    application: {spec: {source: {helm: {kubeVersion: 1.21.7, apiVersions: [example.com/v9/Widget, v1/Service]}}}}
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources:
            - {ref: ConfigMap/seen, path: .data.kubernetes, equals: v1.21.7}
            - {<<: *kinds, equals: ["false", "true", "true"]}
    insert:
      rendered:
        - {name: only-version, editApp: {merge: {spec: {source: {helm: {apiVersions: null}}}}}}
        - {name: kinds-of-cluster, eventually: {app: *synced, resources: [*kinds, {ref: ConfigMap/seen, path: .data.kubernetes, equals: v1.21.7}]}}
        - {name: only-kinds, editApp: {merge: {spec: {source: {helm: {kubeVersion: null, apiVersions: [example.com/v9/Widget]}}}}}}
        - name: version-of-cluster
          eventually:
            app: *synced
            resources: [{<<: *kinds, equals: ["false", "true", "false"]}, {ref: ConfigMap/seen, path: .data.kubernetes, matches: '^v1\.(29|[3-9]\d)\b'}]
  - name: kinds-of-the-destination
    summary: Templates see the groups and kinds of the cluster that the app deploys to, and only the first cluster has those of Argo CD.
    features: [helm-chart]
    steps:
      - name: install
        commit:
          files:
            <<: *chart
            templates/seen.yaml: |
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: seen}
              data:
                group: "{{ .Capabilities.APIVersions.Has "argoproj.io/v1alpha1" }}"
                kind: "{{ .Capabilities.APIVersions.Has "argoproj.io/v1alpha1/AppProject" }}"
      - name: rendered
        eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data, equals: {group: "true", kind: "true"}}}
    insert:
      rendered:
        - {name: move, editApp: {merge: {spec: {destination: {server: null, name: second}}}}}
        - {name: deploy, sync: {}}
        - {name: moved, eventually: {resources: {ref: ConfigMap/seen, cluster: second, path: .data, equals: {group: "false", kind: "false"}}}}
  - name: version
    summary: Helm v3 can be asked for, and a version that Argo CD does not have is refused.
    features: [helm-version]
    application: {spec: {source: {helm: {version: v3}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: ConfigMap/seen}}
    insert:
      rendered:
        - name: ask-for-another
          editApp: {merge: {spec: {source: {helm: {version: v1}}}}}
        - name: refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: "version 'v1' is not supported"}}
        # The documentation still offers v2, which left with 2.4.
        - name: ask-for-v2
          editApp: {merge: {spec: {source: {helm: {version: v2}}}}}
        - name: v2-refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: "version 'v2' is not supported"}}
  - name: older-chart
    summary: A chart in the format of Helm 2 is rendered by the release's own Helm too, which is 4 from Argo CD 3.5.
    features: [helm-version]
    control: true
    steps:
      - name: install
        commit:
          files:
            Chart.yaml: "apiVersion: v1\nname: tiny\nversion: 0.1.0"
            templates/seen.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: seen}\ndata: {helm: {{ .Capabilities.HelmVersion.Version }} }"
      - name: rendered
        eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data.helm, matches: '^v[34]\.'}}
  - name: skip-crds
    summary: The folder of CRDs is left out.
    features: [helm-skip-crds]
    application: {spec: {source: {helm: {skipCrds: true}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: Application, path: 'any(.status.resources[]; .name == "definition")', equals: false}}
  - name: skip-schema-validation
    summary: Values that break the schema are rendered.
    features: [helm-skip-schema-validation]
    application: {spec: {source: {helm: {skipSchemaValidation: true, valuesObject: {size: large}}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data.size, equals: large}}
  - name: skip-tests
    summary: A test is left out of the sync, even if it is also another hook.
    features: [helm-skip-tests]
    application: {spec: {source: {helm: {skipTests: true}}}}
    steps:
      - *with-test
      - name: rendered
        eventually:
          app: *synced
          resources: {ref: Application, path: 'any(.status.operationState.syncResult.resources[]; .name == "test")', equals: false}
