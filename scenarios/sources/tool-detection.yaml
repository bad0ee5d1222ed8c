apiVersion: argocd-conformance/v1
kind: Scenario
name: tool-detection
summary: A folder's files decide which tool renders it, unless the source names a tool or that tool is turned off.
labels: [sources]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  # Each tool makes another ConfigMap of these files. The variants add the files by which a tool is detected.
  - name: install
    commit:
      files: &common
        plain.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: plain}
        templates/helm.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: helm}
        nested/Chart.yaml: &chart |
          apiVersion: v2
          name: tiny
          version: 0.1.0
        nested/kustomization.yaml: &kustomization |
          configMapGenerator: [{name: kustomize, options: {disableNameSuffixHash: true}}]
  - &plain
    name: rendered
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: {ref: Application, path: &result '[.status.sourceType, .status.resources[].name]', equals: [Directory, plain]}
variants:
  - name: no-tool
    summary: A chart or a kustomization in a subfolder does not choose a tool.
    features: [helm-chart, kustomization]
    control: true
  - name: detected
    summary: A folder with a tool's file is rendered by that tool, and is not read as plain manifests.
    features: [directory-source, explicit-tool, helm-disabled, kustomize-disabled]
    control: true
    steps:
      - &with-chart
        name: install
        commit: {files: {<<: *common, Chart.yaml: *chart}}
      - &by-helm
        name: rendered
        eventually: {app: *synced, resources: {ref: Application, path: *result, equals: [Helm, helm]}}
    insert:
      rendered:
        - name: kustomize-instead
          commit: {files: {kustomization.yaml: *kustomization}, remove: Chart.yaml}
        - name: kustomized
          eventually: &by-kustomize {app: *synced, resources: {ref: Application, path: *result, equals: [Kustomize, kustomize]}}
  - name: kustomization-names
    summary: Each of the three names of a kustomization is detected.
    features: [kustomization]
    steps:
      - &with-kustomization
        name: install
        commit: {files: {<<: *common, kustomization.yaml: *kustomization}}
      - {name: rendered, eventually: *by-kustomize}
    insert:
      rendered:
        - name: short-ending
          commit:
            files: {kustomization.yml: "configMapGenerator: [{name: short, options: {disableNameSuffixHash: true}}]"}
            remove: kustomization.yaml
        - name: short-ending-detected
          eventually: {app: *synced, resources: {ref: Application, path: *result, equals: [Kustomize, short]}}
        - name: no-ending
          commit:
            files: {Kustomization: "configMapGenerator: [{name: bare, options: {disableNameSuffixHash: true}}]"}
            remove: kustomization.yml
        - name: no-ending-detected
          eventually: {app: *synced, resources: {ref: Application, path: *result, equals: [Kustomize, bare]}}
  - name: explicit
    summary: Of a folder that all tools could render, the source's options choose one, and options for two are refused.
    features: [explicit-tool]
    application: {spec: {source: {directory: {include: plain.yaml}}}}
    steps:
      - name: install
        commit: {files: {<<: *common, Chart.yaml: *chart, kustomization.yaml: *kustomization}}
    insert:
      rendered:
        - name: choose-helm
          editApp: {merge: {spec: {source: {directory: null, helm: {releaseName: tiny}}}}}
        - {<<: *by-helm, name: helm-chosen}
        - name: choose-kustomize
          editApp: {merge: {spec: {source: {helm: null, kustomize: {commonAnnotations: {chosen: explicitly}}}}}}
        - {name: kustomize-chosen, eventually: *by-kustomize}
        - name: choose-both
          editApp: {merge: {spec: {source: {helm: {releaseName: tiny}}}}}
        - name: refused
          eventually: {app: {condition: ComparisonError, message: multiple application sources defined}}
  - name: recurse-is-explicit
    summary: With recurse a chart's folder is plain, so a template that is no YAML is an error.
    features: [explicit-tool]
    application: {spec: {source: {directory: {recurse: true}}}}
    steps:
      - name: install
        commit: {files: {Chart.yaml: *chart, templates/helm.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Chart.Name }}-{{ .Chart.Version }}"}}
      - {name: rendered, eventually: {app: {sync: Unknown, condition: ComparisonError, message: Failed to unmarshal .*helm.yaml}}}
  - name: helm-disabled
    summary: With Helm turned off, a chart's folder is plain, even if the source has options for Helm.
    features: [helm-disabled]
    settings: {config: {helm.enable: "false", jsonnet.enable: "true"}}
    steps: [*with-chart]
    insert:
      rendered:
        - name: choose-helm
          editApp: {merge: {spec: {source: {helm: {releaseName: tiny}}}}}
        - &compare {name: compare, refresh: {}}
        - {<<: *plain, name: still-plain}
        - {name: add-jsonnet, commit: {files: &jsonnet {extra.jsonnet: "{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'jsonnet' } }"}}}
        - {name: jsonnet-still-on, eventually: {app: *synced, resources: {ref: ConfigMap/jsonnet}}}
        - {name: kustomize-instead, commit: {files: {kustomization.yaml: *kustomization}, remove: Chart.yaml}}
        - {name: choose-nothing, editApp: {merge: {spec: {source: {helm: null}}}}}
        - {name: kustomize-still-on, eventually: *by-kustomize}
  - name: kustomize-disabled
    summary: With Kustomize turned off, a kustomization's folder is plain, even if the source has options for Kustomize.
    features: [kustomize-disabled]
    settings: {config: {kustomize.enable: "false"}}
    steps: [*with-kustomization]
    insert:
      rendered:
        - name: choose-kustomize
          editApp: {merge: {spec: {source: {kustomize: {namePrefix: blue-}}}}}
        - *compare
        - {<<: *plain, name: still-plain}
        - {name: chart-instead, commit: {files: {Chart.yaml: *chart}, remove: kustomization.yaml}}
        - {name: choose-nothing, editApp: {merge: {spec: {source: {kustomize: null}}}}}
        - {<<: *by-helm, name: helm-still-on}
  - name: jsonnet-disabled
    summary: With Jsonnet turned off, its files are passed over. The tools that are turned on still work.
    features: [jsonnet-disabled]
    settings: {config: {jsonnet.enable: "false", helm.enable: "true", kustomize.enable: "true"}}
    steps:
      - name: install
        commit: {files: {<<: [*common, *jsonnet]}}
    insert:
      rendered:
        - {name: add-chart, commit: {files: {Chart.yaml: *chart}}}
        - {<<: *by-helm, name: helm-still-on}
        - {name: kustomize-instead, commit: {files: {kustomization.yaml: *kustomization}, remove: Chart.yaml}}
        - {name: kustomize-still-on, eventually: *by-kustomize}
