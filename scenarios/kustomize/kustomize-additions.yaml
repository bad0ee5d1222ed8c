apiVersion: argocd-conformance/v1
kind: Scenario
name: kustomize-additions
summary: The source's patches and components are added to those of the kustomization.
labels: [kustomize]
application:
  spec:
    source: {path: app}
    syncPolicy: {automated: {}}
steps:
  - name: install
    commit:
      files:
        app/kustomization.yaml: |
          resources: [maps.yaml]
          patches:
            - target: {name: red}
              patch: '[{"op": "add", "path": "/data", "value": {"git": "patched", "both": "git"}}]'
        app/maps.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: red, labels: {shade: warm}}
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: blue, annotations: {shade: cold}}
          data: {git: plain}
        app/rename.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: navy}
        extra/kustomization.yaml: |
          apiVersion: kustomize.config.k8s.io/v1alpha1
          kind: Component
          configMapGenerator: [{name: extra, options: {disableNameSuffixHash: true}}]
        app/parts/tint/kustomization.yaml: |
          apiVersion: kustomize.config.k8s.io/v1alpha1
          kind: Component
          patches: [{target: {name: red}, patch: '[{"op": "add", "path": "/metadata/labels/tint", "value": "added"}]'}]
  - name: rendered
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources:
        - &names {ref: Application, path: "[.status.resources[].name] | sort", equals: [blue, red]}
        - {ref: ConfigMap/red, path: .data, equals: {git: patched, both: git}}
variants:
  - name: default
    summary: Without options, no patch file or component of the repository is used.
    features: [kustomize-patches, kustomize-components, kustomize-remote-bases]
    control: true
  - name: patches
    summary: Patches, inline or from a file, follow those of the kustomization in their own order, and reach only what their targets select.
    features: [kustomize-patches]
    application:
      spec:
        source:
          kustomize:
            patches:
              - {target: {name: red}, patch: '[{"op": "add", "path": "/data/both", "value": "overwritten"}]'}
              - {target: {version: v1, kind: ConfigMap, name: red}, patch: '[{"op": "add", "path": "/data/both", "value": "app"}]'}
              - {target: {labelSelector: shade=warm}, patch: '[{"op": "add", "path": "/data/label", "value": "selected"}]'}
              - {target: {annotationSelector: shade=cold}, patch: '[{"op": "add", "path": "/data/annotation", "value": "selected"}]'}
              - {target: {group: apps}, patch: &stray '[{"op": "add", "path": "/data/stray", "value": "selected"}]'}
              - {target: {version: v2}, patch: *stray}
              - {target: {kind: Secret}, patch: *stray}
              - {target: {namespace: elsewhere}, patch: *stray}
              - {patch: "{apiVersion: v1, kind: ConfigMap, metadata: {name: blue}, data: {untargeted: merged}}"}
              - {target: {name: blue}, path: rename.yaml, options: {allowNameChange: true}}
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources:
            - {ref: ConfigMap/red, path: .data, equals: {git: patched, both: app, label: selected}}
            - {ref: ConfigMap/navy, path: .data, equals: {git: plain, annotation: selected, untargeted: merged}}
    insert:
      rendered:
        - name: drop-own-patches
          commit:
            files:
              app/kustomization.yaml: "resources: [maps.yaml]"
              app/maps.yaml: |
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: red}
                data: {git: plain}
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: blue}
        - name: still-patched
          eventually: {resources: {ref: ConfigMap/red, path: .data, equals: {git: plain, both: app}}}
  - name: patches-other-file-name
    summary: Patches are added to a kustomization.yml too.
    features: [kustomize-patches]
    application: {spec: {source: {kustomize: {patches: [{patch: "{apiVersion: v1, kind: ConfigMap, metadata: {name: red}, data: {both: app}}"}]}}}}
    steps:
      - {name: install, commit: {files: {app/kustomization.yml: "configMapGenerator: [{name: red, options: {disableNameSuffixHash: true}}]"}}}
      - {name: rendered, eventually: {app: *synced, resources: {ref: ConfigMap/red, path: .data.both, equals: app}}}
    known:
      - cause: defect
        argocd: "<2.13.6 || >=2.14.0 <2.14.3"
        read: true
        failsAt: rendered
        matching: {app: {sync: Unknown, message: failed to load kustomization.yaml}}
        symptom: Patches are only ever written into a file named kustomization.yaml, so the app cannot be rendered.
        advice: Rename the file, or upgrade to 2.13.6, 2.14.3 or later.
        link: https://github.com/argoproj/argo-cd/pull/22024
  - name: components
    summary: A component is found from the source's folder, and joins those of the kustomization.
    features: [kustomize-components]
    application: {spec: {source: {kustomize: {components: [../extra, parts/tint]}}}}
    steps:
      - &with-extra
        name: rendered
        eventually: {app: *synced, resources: [{<<: *names, equals: [blue, extra, red]}, {ref: ConfigMap/red, path: .metadata.labels.tint, equals: added}]}
    insert:
      rendered:
        - name: own-component
          commit:
            files: {own/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, configMapGenerator: [{name: own, options: {disableNameSuffixHash: true}}]}"}
            patch: {file: app/kustomization.yaml, merge: {components: [../own]}}
        - {name: both-used, eventually: {app: *synced, resources: {<<: *names, equals: [blue, extra, own, red]}}}
  - name: missing-component
    summary: A component that does not exist is an error.
    features: [kustomize-ignore-missing-components]
    control: true
    insert:
      rendered:
        - name: name-missing-component
          editApp: {merge: {spec: {source: {kustomize: {components: [../not-there]}}}}}
        - name: refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: not-there}}
  - name: ignore-missing-component
    summary: A missing component is left out, and the others still count.
    features: [kustomize-ignore-missing-components]
    application: {spec: {source: {kustomize: {components: [../not-there, ../extra, parts/not-there, parts/tint], ignoreMissingComponents: true}}}}
    steps: [*with-extra]
  - name: ignore-only-component
    summary: If every component is missing, the kustomization is rendered without any.
    features: [kustomize-ignore-missing-components]
    application: {spec: {source: {kustomize: {components: [../not-there], ignoreMissingComponents: true}}}}
  - name: patch-from-set
    summary: A set's parameters are filled into a patch of its template.
    features: [kustomize-patches]
    application: {spec: {source: {path: extra}, syncPolicy: null}}
    insert:
      install:
        - name: set
          apply:
            manifests:
              - apiVersion: argoproj.io/v1alpha1
                kind: ApplicationSet
                metadata: {name: patching}
                spec:
                  goTemplate: true
                  generators: [{list: {elements: [{zone: north}]}}]
                  template:
                    metadata: {name: "patching-{{.zone}}"}
                    spec:
                      source: {path: app, kustomize: {patches: [{target: {name: red}, patch: '[{"op": "add", "path": "/data/both", "value": "{{.zone}}"}]'}]}}
                      syncPolicy: {automated: {}}
    steps:
      - {name: rendered, eventually: {resources: {ref: ConfigMap/red, path: .data.both, equals: north}}}
