area: Kustomize
features:
  - name: kustomization
    summary: A folder with a `kustomization.yaml`, `kustomization.yml` or `Kustomization` is rendered with Kustomize.
    since: 0.8.0
    docs: docs/user-guide/tool_detection.md
  - name: kustomize-disabled
    summary: "With `kustomize.enable: false`, a kustomization's folder is read as plain manifests."
    since: 2.3.0
    docs: docs/user-guide/tool_detection.md
    names: [kustomize.enable]
  - name: kustomize-name-prefix
    summary: "`namePrefix` replaces the prefix of the kustomization."
    since: 0.11.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.namePrefix]
  - name: kustomize-name-suffix
    summary: "`nameSuffix` replaces the suffix of the kustomization."
    since: 1.4.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.nameSuffix]
  - name: kustomize-images
    summary: "`images` overrides the names and tags of images."
    since: 1.0.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.images]
  - name: kustomize-replicas
    summary: "`replicas` overrides the number of replicas of named workloads."
    since: 2.7.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.replicas.name, Application.spec.source.kustomize.replicas.count]
  - name: kustomize-namespace
    summary: "`namespace` puts the objects in that namespace, whatever the destination says."
    since: 2.7.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.namespace]
  - name: kustomize-common-labels
    summary: "`commonLabels` are added to objects, selectors and templates."
    since: 1.1.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.commonLabels]
  - name: kustomize-label-without-selector
    summary: With `labelWithoutSelector`, common labels stay out of selectors and templates.
    since: 2.11.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.labelWithoutSelector]
  - name: kustomize-label-include-templates
    summary: With `labelIncludeTemplates`, common labels that stay out of selectors still go into templates.
    since: 3.0.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.labelIncludeTemplates]
  - name: kustomize-force-common-labels
    summary: With `forceCommonLabels`, a common label replaces one that the kustomization sets.
    since: 2.1.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.forceCommonLabels]
  - name: kustomize-common-annotations
    summary: "`commonAnnotations` are added to objects and templates."
    since: 1.8.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.commonAnnotations]
  - name: kustomize-force-common-annotations
    summary: With `forceCommonAnnotations`, a common annotation replaces one that the kustomization sets.
    since: 2.1.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.forceCommonAnnotations]
  - name: kustomize-annotation-variables
    summary: With `commonAnnotationsEnvsubst`, the build environment is substituted into common annotations.
    since: 2.7.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.commonAnnotationsEnvsubst]
  - name: kustomize-patches
    summary: "`patches` are applied to the objects that they target, after those of the kustomization."
    since: 2.9.0
    docs: docs/user-guide/kustomize.md
    fields:
      - Application.spec.source.kustomize.patches.patch
      - Application.spec.source.kustomize.patches.path
      - Application.spec.source.kustomize.patches.options
      - Application.spec.source.kustomize.patches.target.group
      - Application.spec.source.kustomize.patches.target.version
      - Application.spec.source.kustomize.patches.target.kind
      - Application.spec.source.kustomize.patches.target.name
      - Application.spec.source.kustomize.patches.target.namespace
      - Application.spec.source.kustomize.patches.target.labelSelector
      - Application.spec.source.kustomize.patches.target.annotationSelector
  - name: kustomize-components
    summary: "`components` adds Kustomize components, by their paths from the source's folder."
    since: 2.10.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.components]
  - name: kustomize-ignore-missing-components
    summary: With `ignoreMissingComponents`, a component that does not exist is left out.
    since: 3.0.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.ignoreMissingComponents]
  - name: kustomize-remote-bases
    summary: A kustomization can take its base from another Git repository.
    since: 0.8.0
    docs: docs/user-guide/kustomize.md
  - name: kustomize-build-options
    summary: "`kustomize.buildOptions` gives flags to `kustomize build`, such as `--enable-helm`."
    since: 1.2.0
    docs: docs/user-guide/kustomize.md
    names: [kustomize.buildOptions]
  - name: kustomize-version
    summary: "`version` chooses one of the Kustomize programs that `argocd-cm` registers."
    since: 1.6.0
    docs: docs/user-guide/kustomize.md
    fields: [Application.spec.source.kustomize.version]
    names: [kustomize.path.*, kustomize.version.*]
  - name: kustomize-version-build-options
    summary: "`kustomize.buildOptions.VERSION` gives flags to that version of Kustomize."
    since: 2.0.0
    docs: docs/user-guide/kustomize.md
    names: [kustomize.buildOptions.*]
  - name: kustomize-kube-version
    summary: "`kubeVersion` is the version of Kubernetes that a kustomization's charts see, in place of the cluster's."
    since: 2.13.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.kustomize.kubeVersion]
  - name: kustomize-api-versions
    summary: "`apiVersions` lists the kinds that a kustomization's charts see, in place of the cluster's."
    since: 2.13.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.kustomize.apiVersions]
  - name: kustomize-private-remote-bases
    summary: A remote base is fetched with the credentials of the app's own repository, and no others.
    since: 1.1.0
    docs: docs/user-guide/kustomize.md
