area: Helm
features:
  - name: helm-chart
    summary: A folder with a `Chart.yaml` is rendered with `helm template`.
    since: 0.7.0
    docs: docs/user-guide/tool_detection.md
  - name: helm-disabled
    summary: "With `helm.enable: false`, a chart's folder is read as plain manifests."
    since: 2.3.0
    docs: docs/user-guide/tool_detection.md
    names: [helm.enable]
  - name: helm-value-files
    summary: "`valueFiles` names files of the repository that override the chart's values, each over those before it."
    since: 0.11.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.valueFiles]
  - name: helm-ignore-missing-value-files
    summary: With `ignoreMissingValueFiles`, a values file that does not exist is left out.
    since: 2.3.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.ignoreMissingValueFiles]
  - name: helm-value-file-globs
    summary: A glob in `valueFiles` stands for the files that it matches, in lexical order and each once.
    since: 3.4.0
    docs: docs/user-guide/helm.md
  - name: helm-value-file-variables
    summary: The build environment is substituted into the paths of `valueFiles`.
    since: 2.5.0
    docs: docs/user-guide/helm.md
  - name: helm-remote-value-files
    summary: A values file can be an HTTP or HTTPS address.
    since: 0.11.0
    docs: docs/user-guide/helm.md
  - name: helm-value-file-schemes
    summary: "`helm.valuesFileSchemes` lists the schemes that the address of a values file may have."
    since: 2.3.0
    docs: docs/operator-manual/argocd-cm.yaml
    names: [helm.valuesFileSchemes]
  - name: helm-values
    summary: The text `values` overrides the chart's values and all values files.
    since: 1.3.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.values]
  - name: helm-values-object
    summary: "`valuesObject` overrides the chart's values and all values files, and `values` is then ignored."
    since: 2.8.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.valuesObject]
  - name: helm-parameters
    summary: "`parameters` set single values as `--set` does, over values from anywhere else."
    since: 0.12.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.parameters.name, Application.spec.source.helm.parameters.value]
  - name: helm-force-string
    summary: With `forceString`, a parameter is text even if it looks like a number or a Boolean.
    since: 1.2.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.helm.parameters.forceString]
  - name: helm-file-parameters
    summary: "`fileParameters` set values to the contents of files."
    since: 1.5.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.fileParameters.name, Application.spec.source.helm.fileParameters.path]
  - name: helm-release-name
    summary: "`releaseName` names the release, which otherwise has the Application's name."
    since: 1.1.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.releaseName]
  - name: helm-namespace
    summary: "`namespace` is the namespace that templates see, in place of the destination's."
    since: 2.13.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.helm.namespace]
  - name: helm-kube-version
    summary: "`kubeVersion` is the version of Kubernetes that templates see, in place of the cluster's."
    since: 2.13.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.helm.kubeVersion]
  - name: cluster-patch-version
    summary: A chart sees the cluster's whole version of Kubernetes, not only its major and minor numbers.
    since: 3.3.3
    docs: docs/operator-manual/upgrading/3.2-3.3.md
  - name: helm-api-versions
    summary: "`apiVersions` lists the kinds that templates see, in place of the cluster's."
    since: 2.13.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.helm.apiVersions]
  - name: helm-version
    summary: "`version` chooses the major version of Helm."
    since: 1.8.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.version]
  - name: helm-skip-crds
    summary: With `skipCrds`, the chart's folder `crds` is left out.
    since: 2.3.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.skipCrds]
  - name: helm-skip-schema-validation
    summary: With `skipSchemaValidation`, values need not fit the chart's schema.
    since: 2.14.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.skipSchemaValidation]
  - name: helm-skip-tests
    summary: With `skipTests`, the chart's tests are not rendered.
    since: 2.14.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.skipTests]
  - name: helm-random-data
    summary: A chart that makes random values is OutOfSync whenever it is rendered again.
    since: 0.7.0
    docs: docs/user-guide/helm.md
  - name: helm-repository
    summary: "`chart` names a chart of a Helm repository, and `targetRevision` its version."
    since: 1.3.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.chart]
  - name: helm-version-range
    summary: With a range as its revision, the app follows the highest version of the chart in that range.
    since: 1.4.0
    docs: docs/user-guide/tracking_strategies.md
  - name: helm-dependencies
    summary: The dependencies of a chart in Git are fetched before it is rendered.
    since: 0.9.0
    docs: reposerver/repository/repository.go
  - name: helm-pass-credentials
    summary: With `passCredentials`, a repository's credentials also go to the other hosts that serve its charts.
    since: 2.2.0
    docs: docs/user-guide/helm.md
    fields: [Application.spec.source.helm.passCredentials]
  - name: helm-oci-repository
    summary: A chart can come from an OCI registry.
    since: 1.8.0
    docs: docs/user-guide/helm.md
  - name: helm-plugins
    summary: Helm plugins that are installed in the repo-server can fetch charts and values.
    since: 1.5.0
    docs: docs/user-guide/helm.md
    uncovered: Needs another image or a further container for the repo-server.
