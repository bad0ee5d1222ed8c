apiVersion: argocd-conformance/v1
kind: Scenario
name: kustomize-program
summary: Kustomize runs as the program, and with the flags, that argocd-cm gives for the source's version.
labels: [kustomize]
application:
  spec:
    source: {path: plain}
    syncPolicy: {automated: {prune: true}}
steps:
  - name: install
    commit:
      files:
        plain/kustomization.yaml: "configMapGenerator: [{name: plain, options: {disableNameSuffixHash: true}}]"
        # Kustomize reads a file above its folder only with a flag.
        reaching/kustomization.yaml: "resources: [../above.yaml]"
        above.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: above}
        charted/kustomization.yaml: "helmCharts: [{name: tiny, releaseName: tiny}]"
        charted/charts/tiny/Chart.yaml: |
          apiVersion: v2
          name: tiny
          version: 0.1.0
        charted/charts/tiny/values.yaml: "{}"
        charted/charts/tiny/templates/seen.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: seen}
          data:
            kubernetes: {{ .Capabilities.KubeVersion.Version }}
            deployments: "{{ .Capabilities.APIVersions.Has "apps/v1/Deployment" }}"
            widgets: "{{ .Capabilities.APIVersions.Has "example.com/v9/Widget" }}"
            services: "{{ .Capabilities.APIVersions.Has "v1/Service" }}"
  - name: installed
    eventually: {app: &synced {sync: Synced, operation: Succeeded}}
  - name: reach-above
    editApp: {merge: {spec: {source: {path: reaching}}}}
  - name: above-judged
    eventually: {app: *synced, resources: {ref: ConfigMap/above}}
  - name: use-chart
    editApp: {merge: {spec: {source: {path: charted}}}}
  - name: chart-judged
    eventually: {app: *synced, resources: {ref: ConfigMap/seen}}
variants:
  - name: default
    summary: Without settings Kustomize gets no flags, and a version that is not registered is refused.
    features: [kustomize-build-options, kustomize-version, kustomize-version-build-options]
    control: true
    steps:
      - name: above-judged
        eventually: &restricted {app: {sync: Unknown, condition: ComparisonError, message: is not in or below}}
      - name: chart-judged
        eventually: {app: {sync: Unknown, condition: ComparisonError, message: must specify --enable-helm}}
    insert:
      chart-judged:
        - name: ask-for-version
          editApp: {merge: {spec: {source: {path: plain, kustomize: {version: v5.0.1}}}}}
        - name: version-refused
          eventually: {app: {message: v5.0.1 is not registered}}
  - name: build-options
    summary: Each flag of the setting reaches Kustomize.
    features: [kustomize-build-options]
    settings: &flags
      config:
        kustomize.buildOptions: --enable-helm --load-restrictor LoadRestrictionsNone
        kustomize.path.v5.0.1: kustomize
        kustomize.path.v5.0.2: /no-such-folder/kustomize-two
        kustomize.version.v5.0.3: /no-such-folder/kustomize-three
  - name: version
    summary: The program that is registered for the version is run, under either form of the key.
    features: [kustomize-version]
    settings: *flags
    application: {spec: {source: {kustomize: {version: v5.0.1}}}}
    omit: [reach-above, above-judged, use-chart, chart-judged]
    # Only one Kustomize is installed, so the error for a missing one shows which path was taken.
    insert:
      installed:
        - name: ask-for-second
          editApp: {merge: {spec: {source: {kustomize: {version: v5.0.2}}}}}
        - name: second-tried
          eventually: {app: {condition: ComparisonError, message: kustomize-two}}
        - name: ask-for-third
          editApp: {merge: {spec: {source: {kustomize: {version: v5.0.3}}}}}
        - name: third-tried
          eventually: {app: {condition: ComparisonError, message: kustomize-three}}
  - name: version-build-options
    summary: The flags of a version reach Kustomize when the source asks for that version.
    features: [kustomize-version-build-options]
    settings:
      config:
        kustomize.path.v5.0.1: kustomize
        kustomize.buildOptions.v5.0.1: --load-restrictor LoadRestrictionsNone
    application: {spec: {source: {kustomize: {version: v5.0.1}}}}
    omit: [use-chart, chart-judged]
    known:
      - cause: defect
        argocd: ">=3.2.0"
        failsAt: above-judged
        matching: *restricted
        symptom: The flags of kustomize.buildOptions.VERSION are never used. Every version runs with those of kustomize.buildOptions.
        advice: Put the flags in kustomize.buildOptions, which applies to all apps.
  - name: cluster-capabilities
    summary: A kustomization's chart sees the cluster's version and kinds.
    features: [kustomize-kube-version, kustomize-api-versions]
    control: true
    settings: *flags
    application: {spec: {source: {path: charted}}}
    omit: &only-chart [installed, reach-above, above-judged, use-chart]
    steps:
      - name: chart-judged
        eventually:
          app: *synced
          resources:
            - {ref: ConfigMap/seen, path: .data.kubernetes, matches: '^v1\.(29|[3-9]\d)\b'}
            - {ref: ConfigMap/seen, path: "[.data.deployments, .data.widgets]", equals: ["true", "false"]}
  - name: patch-version
    summary: It sees the cluster's patch version, where Helm by itself would assume 0.
    features: [cluster-patch-version, kustomize-kube-version]
    settings: *flags
    application: {spec: {source: {path: charted}}}
    omit: *only-chart
    steps:
      - name: chart-judged
        eventually: {app: *synced, resources: [{ref: ConfigMap/seen, path: .data.kubernetes, matches: '^v1\.\d+\.[1-9]'}]}
  - name: capabilities
    summary: A kustomization's chart sees the source's version of Kubernetes and its kinds. Each also works without the other.
    features: [kustomize-kube-version, kustomize-api-versions]
    settings: *flags
    application: {spec: {source: {path: charted, kustomize: {kubeVersion: 1.21.7, apiVersions: [example.com/v9/Widget, v1/Service]}}}}
    omit: *only-chart
    steps:
      - name: chart-judged
        eventually:
          app: *synced
          resources: {ref: ConfigMap/seen, path: .data, equals: {kubernetes: v1.21.7, deployments: "false", widgets: "true", services: "true"}}
    insert:
      chart-judged:
        - {name: only-version, editApp: {merge: {spec: {source: {kustomize: {apiVersions: null}}}}}}
        - name: kinds-of-cluster
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data, equals: {kubernetes: v1.21.7, deployments: "true", widgets: "false", services: "true"}}}
        - {name: only-kinds, editApp: {merge: {spec: {source: {kustomize: {kubeVersion: null, apiVersions: [example.com/v9/Widget]}}}}}}
        - name: version-of-cluster
          eventually:
            app: *synced
            resources:
              - {ref: ConfigMap/seen, path: .data.kubernetes, matches: '^v1\.(29|[3-9]\d)\b'}
              - {ref: ConfigMap/seen, path: "[.data.deployments, .data.widgets]", equals: ["false", "true"]}
