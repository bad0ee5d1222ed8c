apiVersion: argocd-conformance/v1
kind: Scenario
name: source-override-files
summary: Files in the source's folder override the source's options, first the general one and then the app's own.
labels: [sources]
application:
  spec:
    source: {path: app, helm: {valuesObject: {a: spec, b: spec, c: spec}}}
    syncPolicy: {automated: {}}
steps:
  - name: install
    commit:
      files: &chart
        app/Chart.yaml: |
          apiVersion: v2
          name: tiny
          version: 0.1.0
        app/templates/seen.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: seen}
          data: {{ toJson .Values }}
        .argocd-source.yaml: "helm: {valuesObject: {a: outside}}"
        app/.argocd-source-another-app.yaml: "helm: {valuesObject: {a: another}}"
  - name: deployed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: {ref: ConfigMap/seen, path: .data, equals: {a: spec, b: spec, c: spec}}
variants:
  - name: for-others
    summary: A file in another folder, or for another app, has no effect.
    features: [source-override-file, source-override-file-per-app]
    control: true
  - name: general
    summary: The general file is merged over the options of Helm, Kustomize or a plain folder.
    features: [source-override-file]
    steps:
      - name: install
        commit: {files: {<<: *chart, app/.argocd-source.yaml: &general "helm: {valuesObject: {b: general, c: general}}"}}
      - name: deployed
        eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data, equals: {a: spec, b: general, c: general}}}
    insert:
      deployed:
        - name: add-kustomization
          commit:
            files:
              overlay/kustomization.yaml: "{configMapGenerator: [{name: seen, options: {disableNameSuffixHash: true}}], resources: [pod.yaml]}"
              overlay/pod.yaml: "{apiVersion: v1, kind: PodTemplate, metadata: {name: pod}, template: {spec: {containers: [{name: main, image: 'busybox:1.36.1'}]}}}"
              overlay/.argocd-source.yaml: "kustomize: {namePrefix: general-, images: ['busybox:1.37.0']}"
              plain/.argocd-source.yaml: "directory: {recurse: true}"
              plain/inner/deep.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: deep}"
        - name: use-kustomization
          editApp: {merge: {spec: {source: {path: overlay, helm: null}}}}
        - name: prefixed
          eventually: {resources: [{ref: ConfigMap/general-seen}, {ref: PodTemplate/general-pod, path: ".template.spec.containers[0].image", equals: "busybox:1.37.0"}]}
        - {name: use-plain-folder, editApp: {merge: {spec: {source: {path: plain}}}}}
        - {name: recursed, eventually: {resources: {ref: ConfigMap/deep}}}
  - name: several-sources
    summary: Each of several sources gets the file of its own folder, whose parameters replace the source's.
    features: [source-override-file, multiple-sources]
    application: {spec: {source: null, sources: [{path: plain}, {path: app, helm: {parameters: [{name: a, value: spec}]}}]}}
    steps:
      - name: install
        commit:
          files:
            <<: *chart
            app/.argocd-source.yaml: "helm: {parameters: [{name: a, value: general}]}"
            plain/.argocd-source.yaml: "directory: {recurse: true}"
            plain/inner/deep.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: deep}"
      - name: deployed
        eventually: {app: *synced, resources: [{ref: ConfigMap/seen, path: .data, equals: {a: general}}, {ref: ConfigMap/deep}]}
  - name: per-app
    summary: The app's own file is merged over the general one.
    features: [source-override-file-per-app]
    # The file needs the app's name, and only a committed Application has one that is known beforehand.
    application: {spec: {source: {path: root, helm: null}}}
    steps:
      - name: install
        commit:
          files:
            <<: *chart
            app/.argocd-source.yaml: *general
            app/.argocd-source-overridden-by-file.yaml: "helm: {valuesObject: {c: own}}"
            root/child.yaml: |
              apiVersion: argoproj.io/v1alpha1
              kind: Application
              metadata: {name: overridden-by-file, namespace: argocd}
              spec:
                source: {path: app, helm: {valuesObject: {a: spec, b: spec, c: spec}}}
                syncPolicy: {automated: {}}
      - name: deployed
        app: overridden-by-file
        eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data, equals: {a: spec, b: general, c: own}}}
  - name: per-app-in-other-namespace
    summary: For an app outside Argo CD's namespace, the file's name has that namespace too, though the release's name has not.
    features: [source-override-file-per-app]
    settings: {params: {application.namespaces: "tenant-glob-*, /^tenant-regex-[0-9]$/"}}
    application: {spec: {source: {path: root, helm: null}}}
    steps:
      - name: install
        commit:
          files:
            <<: *chart
            app/.argocd-source-overridden-tenant.yaml: "helm: {valuesObject: {b: without the namespace}}"
            app/.argocd-source-tenant-glob-files_overridden-tenant.yaml: "helm: {valuesObject: {c: own}}"
            app/templates/release.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: release-{{ .Release.Name }} }"
            root/anchor.yaml: |
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: anchor}
      - name: deployed
        eventually: {resources: [{ref: ConfigMap/seen, path: .data, equals: {c: own}}, {ref: ConfigMap/release-overridden-tenant}]}
    insert:
      install:
        - name: tenant
          apply:
            manifests:
              - {apiVersion: v1, kind: Namespace, metadata: {name: tenant-glob-files}}
              - apiVersion: argoproj.io/v1alpha1
                kind: AppProject
                metadata: {name: overridden-tenant}
                spec: {sourceRepos: ["*"], destinations: [{}], sourceNamespaces: [tenant-glob-files]}
              - apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: overridden-tenant, namespace: tenant-glob-files}
                spec: {project: overridden-tenant, source: {path: app}, syncPolicy: {automated: {}}}
