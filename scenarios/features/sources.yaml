area: Sources and revisions
features:
  - name: source-path
    summary: Only the folder that `path` names is rendered.
    since: 0.1.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.path]
  - name: source-repository
    summary: Manifests come from the repository that `repoURL` names.
    since: 0.1.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.repoURL]
  - name: source-errors
    summary: A source that cannot be rendered makes the app Unknown, and nothing is synced or pruned until it is repaired.
    since: 0.4.0
    docs: controller/state.go
  - name: directory-source
    summary: A folder without a tool's files is read as plain manifests, from its `.yaml`, `.yml` and `.json` files.
    since: 0.7.0
    docs: docs/user-guide/directory.md
  - name: directory-recurse
    summary: With `recurse`, the manifests of subfolders are read too.
    since: 0.12.0
    docs: docs/user-guide/directory.md
    fields: [Application.spec.source.directory.recurse]
  - name: directory-any-extension
    summary: With `disableExtensionFilter`, files are read whatever their names end in.
    since: 3.6.0
    docs: docs/user-guide/directory.md
    fields: [Application.spec.source.directory.disableExtensionFilter]
  - name: directory-include
    summary: With `include`, only files that match the glob are read.
    since: 2.0.0
    docs: docs/user-guide/directory.md
    fields: [Application.spec.source.directory.include]
  - name: directory-exclude
    summary: Files that match the glob `exclude` are not read, even if `include` matches them.
    since: 1.8.0
    docs: docs/user-guide/directory.md
    fields: [Application.spec.source.directory.exclude]
  - name: directory-skip-file
    summary: A file that has the comment `+argocd:skip-file-rendering` anywhere is not read.
    since: 3.1.0
    docs: docs/user-guide/directory.md
  - name: directory-size-limit
    summary: A folder whose plain manifests together exceed a configured size is refused.
    since: 2.4.1
    docs: docs/operator-manual/security.md
    names: [reposerver.max.combined.directory.manifests.size]
  - name: jsonnet
    summary: Each `.jsonnet` file of a folder is evaluated, and gives one object or an array of them.
    since: 0.9.0
    docs: docs/user-guide/jsonnet.md
  - name: jsonnet-external-variables
    summary: "`extVars` gives Jsonnet external variables, as text or as code."
    since: 0.12.0
    docs: docs/user-guide/jsonnet.md
    fields:
      - Application.spec.source.directory.jsonnet.extVars.name
      - Application.spec.source.directory.jsonnet.extVars.value
      - Application.spec.source.directory.jsonnet.extVars.code
  - name: jsonnet-top-level-arguments
    summary: "`tlas` gives arguments to a Jsonnet file's function, as text or as code."
    since: 0.12.0
    docs: docs/user-guide/jsonnet.md
    fields:
      - Application.spec.source.directory.jsonnet.tlas.name
      - Application.spec.source.directory.jsonnet.tlas.value
      - Application.spec.source.directory.jsonnet.tlas.code
  - name: jsonnet-libraries
    summary: "`libs` names folders, from the root of the repository, in which Jsonnet looks for imports."
    since: 1.7.0
    docs: docs/user-guide/jsonnet.md
    fields: [Application.spec.source.directory.jsonnet.libs]
  - name: jsonnet-disabled
    summary: "With `jsonnet.enable: false`, Jsonnet files are not evaluated."
    since: 2.3.0
    docs: docs/user-guide/tool_detection.md
    names: [jsonnet.enable]
  - name: explicit-tool
    summary: The tool whose options a source sets is used, whichever files the folder has.
    since: 0.12.0
    docs: docs/user-guide/tool_detection.md
  - name: source-override-file
    summary: A file `.argocd-source.yaml` in the source's folder overrides the source's options.
    since: 1.8.0
    docs: docs/user-guide/parameters.md
  - name: source-override-file-per-app
    summary: A file `.argocd-source-NAME.yaml` overrides the options of the app of that name, after the general file.
    since: 2.0.0
    docs: docs/user-guide/parameters.md
  - name: build-environment
    summary: Variables with the app's name, namespace, revision and source are substituted into the options of Helm and Jsonnet.
    since: 1.4.0
    docs: docs/user-guide/build-environment.md
  - name: build-environment-escape
    summary: Where variables are substituted, `$$` stands for a dollar sign.
    since: 2.3.0
    docs: docs/user-guide/build-environment.md
  - name: build-environment-short-revision
    summary: "`ARGOCD_APP_REVISION_SHORT` is the first seven characters of the revision."
    since: 2.9.0
    docs: docs/user-guide/build-environment.md
  - name: build-environment-short-revision-8
    summary: "`ARGOCD_APP_REVISION_SHORT_8` is the first eight characters of the revision."
    since: 2.14.0
    docs: docs/user-guide/build-environment.md
  - name: build-environment-project
    summary: "`ARGOCD_APP_PROJECT_NAME` is the name of the app's project."
    since: 3.0.0
    docs: docs/user-guide/build-environment.md
  - name: multiple-sources
    summary: The objects of all `sources` are combined, and `source` is then ignored.
    since: 2.6.0
    docs: docs/user-guide/multiple_sources.md
    fields: [Application.spec.sources]
  - name: multiple-sources-last-wins
    summary: If several sources give the same object, the last one is synced, and the app carries a warning.
    since: 2.6.0
    docs: docs/user-guide/multiple_sources.md
  - name: multiple-sources-ref
    summary: A chart can take values files from the Git repository of another source, which `ref` names.
    since: 2.6.0
    docs: docs/user-guide/multiple_sources.md
    fields: [Application.spec.source.ref]
  - name: source-name
    summary: A source can have a name, by which the command line and the UI refer to it.
    since: 2.14.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.source.name]
    uncovered: Only the command line and the UI read it.
  - name: revision-head
    summary: With the revision `HEAD`, or none, the app follows the repository's default branch.
    since: 0.1.0
    docs: docs/user-guide/tracking_strategies.md
  - name: revision-branch
    summary: With a branch as its revision, the app follows the tip of that branch.
    since: 0.1.0
    docs: docs/user-guide/tracking_strategies.md
    fields: [Application.spec.source.targetRevision]
  - name: revision-tag
    summary: With a tag as its revision, the app stays on the tagged commit, and follows the tag if it is moved.
    since: 0.1.0
    docs: docs/user-guide/tracking_strategies.md
  - name: revision-commit
    summary: With a commit's hash as its revision, the app stays on that commit, though its own overrides still apply.
    since: 0.1.0
    docs: docs/user-guide/tracking_strategies.md
  - name: revision-range
    summary: With a range of semantic versions as its revision, the app follows the highest tag in that range.
    since: 2.12.0
    docs: docs/user-guide/tracking_strategies.md
  - name: revision-tag-prefix
    summary: With `tagPrefix`, a range of versions counts only the tags that begin with that prefix.
    since: 3.5.0
    docs: docs/user-guide/tracking_strategies.md
    fields: [Application.spec.source.tagPrefix]
  - name: revision-full-name
    summary: "`refs/heads/NAME` and `refs/tags/NAME` tell a branch from a tag of the same name."
    since: 2.0.0
    docs: docs/user-guide/tracking_strategies.md
  - name: config-management-plugins
    summary: A plugin beside the repo-server renders a source that names it, after its own init command.
    since: 2.6.0
    docs: docs/operator-manual/config-management-plugins.md
    fields: [Application.spec.source.plugin.name]
  - name: plugin-variables
    summary: A plugin gets the build environment, and the source's variables with a prefix.
    since: 2.4.0
    docs: docs/operator-manual/config-management-plugins.md
    fields: [Application.spec.source.plugin.env.name, Application.spec.source.plugin.env.value]
  - name: plugin-parameters
    summary: A plugin gets the source's parameters as JSON, and as a variable each.
    since: 2.6.0
    docs: docs/operator-manual/config-management-plugins.md
    fields:
      - Application.spec.source.plugin.parameters.name
      - Application.spec.source.plugin.parameters.string
      - Application.spec.source.plugin.parameters.array
      - Application.spec.source.plugin.parameters.map
  - name: plugin-discovery
    summary: A plugin with a rule of discovery renders the folders that the rule matches, and no others.
    since: 2.2.0
    docs: docs/operator-manual/config-management-plugins.md
  - name: plugin-file-modes
    summary: With `preserveFileMode`, a plugin gets executable files as they were committed.
    since: 2.7.0
    docs: docs/operator-manual/config-management-plugins.md
  - name: plugin-git-credentials
    summary: With `provideGitCreds`, a plugin can use the repository's credentials.
    since: 2.14.0
    docs: docs/operator-manual/config-management-plugins.md
  - name: plugin-exclusions
    summary: A parameter of the repo-server keeps files from plugins.
    since: 2.5.0
    docs: docs/operator-manual/config-management-plugins.md
    names: [reposerver.plugin.tar.exclusions]
  - name: plugin-generate-paths
    summary: Another gives a plugin only the folder that holds all the paths of the app's annotation.
    since: 2.14.0
    docs: docs/operator-manual/config-management-plugins.md
    names: [reposerver.plugin.use.manifest.generate.paths]
  - name: oci-source
    summary: A source can be an image in an OCI registry.
    since: 3.1.0
    docs: docs/user-guide/oci.md
  - name: oci-limits
    summary: Parameters of the repo-server limit the type of an image's layer, and its size.
    since: 3.1.0
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
    names: [reposerver.oci.layer.media.types, reposerver.oci.manifest.max.extracted.size, reposerver.disable.oci.manifest.max.extracted.size]
  - name: source-hydrator
    summary: Argo CD renders a dry source, commits the result to a folder of a branch, and syncs from there.
    since: 2.14.0
    docs: docs/user-guide/source-hydrator.md
    fields:
      - Application.spec.sourceHydrator.drySource.repoURL
      - Application.spec.sourceHydrator.drySource.path
      - Application.spec.sourceHydrator.drySource.targetRevision
      - Application.spec.sourceHydrator.syncSource.path
      - Application.spec.sourceHydrator.syncSource.targetBranch
    names: [hydrator.enabled, argocd.argoproj.io/hydrate]
  - name: hydrator-staging-branch
    summary: With `hydrateTo`, the result goes to another branch, and is synced only once something else has moved it.
    since: 2.14.0
    docs: docs/user-guide/source-hydrator.md
    fields: [Application.spec.sourceHydrator.hydrateTo.targetBranch]
  - name: hydrator-push-secrets
    summary: The hydrator pushes with a Secret for writing, which is never the one for reading.
    since: 2.14.0
    docs: docs/user-guide/source-hydrator.md
  - name: hydrator-credential-templates
    summary: A template for writing gives its credentials to the repositories whose URLs begin with its own.
    since: 3.2.0
    docs: docs/user-guide/source-hydrator.md
  - name: hydrator-own-folder
    summary: The hydrator writes only to the app's folder, which must not be the top of the repository.
    since: 3.2.0
    docs: docs/user-guide/source-hydrator.md
  - name: hydrator-source-options
    summary: A dry source takes the options of Helm, Kustomize, directories and plugins.
    since: 3.3.0
    docs: docs/user-guide/source-hydrator.md
  - name: hydrator-commit-tracing
    summary: The hydrated branch names the dry commit, and the commit of code that its trailers refer to.
    since: 3.1.0
    docs: docs/user-guide/source-hydrator.md
  - name: hydrator-commit-message
    summary: A template makes the message of a hydrated commit.
    since: 3.2.0
    docs: docs/user-guide/source-hydrator.md
    names: [sourceHydrator.commitMessageTemplate]
  - name: hydrator-other-repository
    summary: The sync source can be in another repository than the dry source.
    since: 3.5.0
    docs: docs/user-guide/source-hydrator.md
    fields: [Application.spec.sourceHydrator.syncSource.repoURL]
  - name: hydrator-readme
    summary: A template makes the README beside the hydrated manifests.
    since: 3.5.0
    docs: docs/user-guide/source-hydrator.md
    names: [sourceHydrator.readmeMessageTemplate]
  - name: hydrator-commit-author
    summary: Two settings name the author of a hydrated commit.
    since: 3.4.0
    docs: docs/user-guide/source-hydrator.md
    names: [commit.author.name, commit.author.email]
  - name: hydrator-notes
    summary: A dry commit that changes no manifest gets a Git note, and no hydrated commit.
    since: 3.3.0
    docs: docs/user-guide/source-hydrator.md
  - name: private-repositories
    summary: Argo CD reads a Git or Helm repository with the user and the password of its Secret.
    since: 0.2.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-bearer-token
    summary: A repository's Secret can give a bearer token.
    since: 3.0.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-credential-templates
    summary: A repository without credentials gets those of the template with the longest URL that begins its own.
    since: 1.4.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-proxy
    summary: A repository is reached through the `proxy` of its Secret.
    since: 2.1.0
    docs: docs/operator-manual/declarative-setup.md
  - name: repository-no-proxy
    summary: The hosts in a repository's `noProxy` are reached without that proxy.
    since: 2.13.0
    docs: docs/operator-manual/declarative-setup.md
  - name: repository-token-exchange
    summary: The key of a GitHub App or of a Google service account is exchanged for a token that reads the repository.
    since: 2.6.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-installation-discovery
    summary: A GitHub App without an installation's ID uses the installation of the repository's owner.
    since: 3.3.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-certificates
    summary: The certificates in `argocd-tls-certs-cm` are trusted for the hosts that its keys name.
    since: 1.2.0
    docs: docs/operator-manual/declarative-setup.md
  - name: repository-insecure
    summary: With `insecure` on a repository, its server's certificate is not checked.
    since: 1.2.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-keys-and-certificates
    summary: Argo CD reads a repository with the SSH key or the client certificate of its Secret.
    since: 1.3.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-known-hosts
    summary: Argo CD reads over SSH only from a known host, unless the repository's Secret says `insecure`.
    since: 1.2.0
    docs: docs/user-guide/private-repositories.md
  - name: repository-cloud-identity
    summary: Argo CD reads a repository with the identity that Google Cloud or Azure gives it.
    since: 2.6.0
    docs: docs/user-guide/private-repositories.md
    uncovered: Needs those clouds' token services.
  - name: shallow-clone
    summary: With `depth` on a repository, only its latest commits are fetched.
    since: 3.3.0
    docs: docs/operator-manual/high_availability.md
  - name: git-submodules
    summary: A repository's submodules are checked out with it, unless that is turned off.
    since: 1.4.0
    docs: docs/user-guide/private-repositories.md
    names: [reposerver.enable.git.submodule]
  - name: git-lfs
    summary: With `enableLfs` on a repository, its large files are fetched.
    since: 1.2.0
    docs: docs/operator-manual/declarative-setup.md
    uncovered: Needs a Git LFS server.
  - name: clean-checkout
    summary: Each rendering starts from the files as they were committed, whatever an earlier one changed.
    since: 1.0.0
    docs: docs/operator-manual/high_availability.md
  - name: out-of-bounds-symlinks
    summary: A repository with a symbolic link that leads out of it is refused.
    since: 2.5.0
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
  - name: out-of-bounds-symlinks-allowed
    summary: A parameter of the repo-server allows such links.
    since: 2.5.0
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
    names: [reposerver.allow.oob.symlinks]
    uncovered: The local backend ignores it, since a link could then reach the user's files.
