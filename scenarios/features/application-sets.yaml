area: ApplicationSets
features:
  - name: set-manages-apps
    summary: A set creates, updates and deletes its Applications to match its generators, and undoes changes that others make to them.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Argo-CD-Integration.md
  - name: set-invalid-apps
    summary: An Application with an unknown cluster or project, an ambiguous destination or a duplicate name is reported and not created, while the others are.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Template.md
  - name: set-generator-error
    summary: While a generator fails, the set reports the error and deletes no Application.
    since: 2.3.0
    docs: applicationset/controllers/applicationset_controller.go
  - name: set-list
    summary: The list generator gives one Application for each element, with its keys as parameters.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-List.md
    fields: [ApplicationSet.spec.generators.list.elements]
  - name: set-list-yaml
    summary: "`elementsYaml` gives the elements of a list as YAML or JSON text, which may come from the generator before it in a matrix."
    since: 2.7.0
    docs: docs/operator-manual/applicationset/Generators-List.md
    fields: [ApplicationSet.spec.generators.list.elementsYaml]
  - name: set-clusters
    summary: The cluster generator gives one Application for each cluster that Argo CD knows, the local one included, with parameters from its Secret.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Cluster.md
  - name: set-cluster-project
    summary: The cluster generator passes the project of a cluster, or empty text, as `project`.
    since: 2.14.0
    docs: docs/operator-manual/applicationset/Generators-Cluster.md
  - name: set-cluster-selector
    summary: A selector narrows the cluster generator to Secrets with matching labels, which leaves out the local cluster.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Cluster.md
    fields: [ApplicationSet.spec.generators.clusters.selector.*]
  - name: set-cluster-values
    summary: The `values` of a cluster generator become parameters under `values`, and may use the cluster's own parameters.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Cluster.md
    fields: [ApplicationSet.spec.generators.clusters.values]
  - name: set-cluster-flat-list
    summary: With `flatList`, a cluster generator gives a single Application, with all its clusters in the parameter `clusters`.
    since: 2.14.0
    docs: docs/operator-manual/applicationset/Generators-Cluster.md
    fields: [ApplicationSet.spec.generators.clusters.flatList]
  - name: set-cluster-version-label
    summary: A cluster Secret can ask to be labelled with its Kubernetes version, which a cluster generator can select by.
    since: 2.11.0
    docs: docs/operator-manual/applicationset/Generators-Cluster.md
    names: [argocd.argoproj.io/auto-label-cluster-info, argocd.argoproj.io/kubernetes-version]
  - name: set-cluster-decisions
    summary: The cluster decision generator gives one Application for each known cluster in the status of the objects that it names or selects, and polls them.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Cluster-Decision-Resource.md
    fields:
      - ApplicationSet.spec.generators.clusterDecisionResource.configMapRef
      - ApplicationSet.spec.generators.clusterDecisionResource.name
      - ApplicationSet.spec.generators.clusterDecisionResource.labelSelector.*
      - ApplicationSet.spec.generators.clusterDecisionResource.values
      - ApplicationSet.spec.generators.clusterDecisionResource.requeueAfterSeconds
  - name: set-git-directories
    summary: The Git directory generator gives one Application for each folder that matches a pattern, with its path as parameters.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.repoURL, ApplicationSet.spec.generators.git.directories.path]
  - name: set-git-directories-exclude
    summary: A folder that matches a pattern with `exclude` is left out, whatever the order of the patterns.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.directories.exclude]
  - name: set-git-hidden-directories
    summary: Folders that begin with a dot are left out unless the repo-server is told to include them.
    since: 2.12.0
    docs: docs/operator-manual/argocd-cmd-params-cm.yaml
    names: [reposerver.include.hidden.directories]
  - name: set-git-revision
    summary: A Git generator reads the branch, tag or commit that `revision` names.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.revision]
  - name: set-git-files
    summary: The Git file generator gives Applications for the JSON and YAML files that match a pattern, with their contents and path as parameters.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.files.path]
  - name: set-git-files-exclude
    summary: A file that matches a pattern with `exclude` is left out.
    since: 3.1.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.files.exclude]
  - name: set-git-files-globbing
    summary: With the new globbing, `*` in a file pattern stops at a slash and only `**` crosses folders.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-Git-File-Globbing.md
    names: [applicationsetcontroller.enable.new.git.file.globbing]
  - name: set-git-values
    summary: The `values` of a Git generator become parameters under `values`, and may use the generator's own parameters.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.values]
  - name: set-git-path-prefix
    summary: "`pathParamPrefix` moves the path parameters of a Git generator under a prefix."
    since: 2.6.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.pathParamPrefix]
  - name: set-git-polling
    summary: A Git generator looks for new commits every `requeueAfterSeconds`.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    fields: [ApplicationSet.spec.generators.git.requeueAfterSeconds]
  - name: set-default-polling
    summary: A setting replaces the three minutes after which a generator without an interval of its own looks again.
    since: 2.14.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    names: [applicationsetcontroller.requeue.after]
  - name: set-refresh
    summary: An annotation makes a set read Git anew, and is removed once it has.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
    names: [argocd.argoproj.io/application-set-refresh]
  - name: set-git-signatures
    summary: A Git generator refuses an unsigned commit if the template's project demands signatures.
    since: 2.12.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
  - name: set-git-templated-project
    summary: A Git generator looks up the template's project for its signature keys, unless the project's name is templated.
    since: 2.12.1
    docs: docs/operator-manual/applicationset/GoTemplate.md
  - name: set-git-credentials
    summary: A set with a templated project can use only the credentials of repositories that belong to no project.
    since: 2.14.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
  - name: set-webhook
    summary: A webhook from a Git provider makes the sets that use the repository regenerate.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Git.md
  - name: set-matrix
    summary: The matrix generator gives every combination of the parameters of exactly two generators.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Matrix.md
    fields: [ApplicationSet.spec.generators.matrix.generators]
  - name: set-matrix-parameters
    summary: The second generator of a matrix may use the parameters of the first.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-Matrix.md
  - name: set-matrix-override
    summary: Where both generators of a matrix give a parameter, the first wins with Go templates, and differing values are an error without them.
    since: 2.9.0
    docs: docs/operator-manual/applicationset/Generators-Matrix.md
  - name: set-merge
    summary: The merge generator overrides the first generator's parameters with those of later ones that agree on all merge keys, and drops the rest.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Merge.md
    fields: [ApplicationSet.spec.generators.merge.generators, ApplicationSet.spec.generators.merge.mergeKeys]
  - name: set-nested-generators
    summary: A matrix or merge generator may hold another, one level deep.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Matrix.md
  - name: set-post-selector
    summary: A `selector` beside a generator keeps only the parameter sets that match it.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-Post-Selector.md
    fields: [ApplicationSet.spec.generators.selector.*]
  - name: set-nested-selectors
    summary: "Selectors inside a nested matrix or merge apply: always from 3.0, and before that with `applyNestedSelectors`."
    since: 2.8.0
    docs: docs/operator-manual/upgrading/2.14-3.0.md
    fields: [ApplicationSet.spec.applyNestedSelectors]
  - name: set-scm-provider
    summary: The SCM provider generator gives Applications for the repositories of an organisation on GitHub.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.github.api
      - ApplicationSet.spec.generators.scmProvider.github.organization
      - ApplicationSet.spec.generators.scmProvider.github.tokenRef.key
      - ApplicationSet.spec.generators.scmProvider.github.tokenRef.secretName
  - name: set-scm-all-branches
    summary: With `allBranches`, every branch of a repository on GitHub counts.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields: [ApplicationSet.spec.generators.scmProvider.github.allBranches]
  - name: set-scm-archived
    summary: Archived repositories can be left out on GitHub and Gitea, and asked for on GitLab.
    since: 3.5.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.github.excludeArchivedRepos
      - ApplicationSet.spec.generators.scmProvider.gitea.excludeArchivedRepos
      - ApplicationSet.spec.generators.scmProvider.gitlab.includeArchivedRepos
  - name: set-scm-clone-protocol
    summary: "`cloneProtocol` chooses between a repository's URLs for SSH and for HTTPS."
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields: [ApplicationSet.spec.generators.scmProvider.cloneProtocol]
  - name: set-scm-filters
    summary: Filters choose repositories by name, label, branch and the paths that they have or lack.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.filters.repositoryMatch
      - ApplicationSet.spec.generators.scmProvider.filters.labelMatch
      - ApplicationSet.spec.generators.scmProvider.filters.branchMatch
      - ApplicationSet.spec.generators.scmProvider.filters.pathsExist
      - ApplicationSet.spec.generators.scmProvider.filters.pathsDoNotExist
  - name: set-scm-values
    summary: The SCM provider generator passes further values.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields: [ApplicationSet.spec.generators.scmProvider.values]
  - name: set-scm-repository-id
    summary: The provider's ID of a repository is a parameter.
    since: 3.1.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
  - name: set-scm-polling
    summary: "`requeueAfterSeconds` says how often repositories are looked for, in place of every 30 minutes."
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields: [ApplicationSet.spec.generators.scmProvider.requeueAfterSeconds]
  - name: set-scm-gitlab
    summary: Repositories come from a group on GitLab, with or without subgroups and shared projects, and by topic.
    since: 2.9.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.gitlab.api
      - ApplicationSet.spec.generators.scmProvider.gitlab.group
      - ApplicationSet.spec.generators.scmProvider.gitlab.allBranches
      - ApplicationSet.spec.generators.scmProvider.gitlab.includeSubgroups
      - ApplicationSet.spec.generators.scmProvider.gitlab.includeSharedProjects
      - ApplicationSet.spec.generators.scmProvider.gitlab.topic
      - ApplicationSet.spec.generators.scmProvider.gitlab.tokenRef.key
      - ApplicationSet.spec.generators.scmProvider.gitlab.tokenRef.secretName
  - name: set-scm-gitea
    summary: Repositories come from Gitea.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.gitea.api
      - ApplicationSet.spec.generators.scmProvider.gitea.owner
      - ApplicationSet.spec.generators.scmProvider.gitea.allBranches
      - ApplicationSet.spec.generators.scmProvider.gitea.tokenRef.key
      - ApplicationSet.spec.generators.scmProvider.gitea.tokenRef.secretName
  - name: set-scm-bitbucket-server
    summary: Repositories come from Bitbucket Server.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.api
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.project
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.allBranches
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.basicAuth.username
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.basicAuth.passwordRef.key
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.basicAuth.passwordRef.secretName
  - name: set-scm-bitbucket-token
    summary: Bitbucket Server is asked for repositories with a token.
    since: 2.13.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.bearerToken.tokenRef.key
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.bearerToken.tokenRef.secretName
  - name: set-scm-allowed-providers
    summary: A list can limit the addresses of providers that sets may ask.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Appset-Any-Namespace.md
    names: [applicationsetcontroller.allowed.scm.providers]
  - name: set-scm-disabled
    summary: The generators that ask a Git provider can be turned off.
    since: 2.10.0
    docs: docs/operator-manual/applicationset/Appset-Any-Namespace.md
    names: [applicationsetcontroller.enable.scm.providers]
  - name: set-scm-strict-tokens
    summary: In strict mode, a provider's token must come from a Secret of the type `scm-creds`.
    since: 2.14.0
    docs: docs/operator-manual/applicationset/Appset-Any-Namespace.md
    names: [applicationsetcontroller.enable.tokenref.strict.mode]
  - name: set-scm-azure
    summary: Repositories come from Azure DevOps.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.azureDevOps.api
      - ApplicationSet.spec.generators.scmProvider.azureDevOps.organization
      - ApplicationSet.spec.generators.scmProvider.azureDevOps.teamProject
      - ApplicationSet.spec.generators.scmProvider.azureDevOps.allBranches
      - ApplicationSet.spec.generators.scmProvider.azureDevOps.accessTokenRef.key
      - ApplicationSet.spec.generators.scmProvider.azureDevOps.accessTokenRef.secretName
  - name: set-scm-bitbucket-cloud
    summary: Repositories come from a workspace of Bitbucket Cloud.
    since: 2.4.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.bitbucket.owner
      - ApplicationSet.spec.generators.scmProvider.bitbucket.user
      - ApplicationSet.spec.generators.scmProvider.bitbucket.allBranches
      - ApplicationSet.spec.generators.scmProvider.bitbucket.appPasswordRef.secretName
      - ApplicationSet.spec.generators.scmProvider.bitbucket.appPasswordRef.key
  - name: set-scm-codecommit
    summary: Repositories come from AWS CodeCommit, by their region and tags, and with a role.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.awsCodeCommit.allBranches
      - ApplicationSet.spec.generators.scmProvider.awsCodeCommit.region
      - ApplicationSet.spec.generators.scmProvider.awsCodeCommit.role
      - ApplicationSet.spec.generators.scmProvider.awsCodeCommit.tagFilters.key
      - ApplicationSet.spec.generators.scmProvider.awsCodeCommit.tagFilters.value
  - name: set-scm-aws-endpoint
    summary: The controller's variable AWS_ENDPOINT_URL gives CodeCommit another address.
    since: 3.4.0
    docs: applicationset/services/scm_provider/aws_codecommit.go
  - name: set-github-app
    summary: Both generators can sign in to GitHub as an app.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields: [ApplicationSet.spec.generators.scmProvider.github.appSecretName, ApplicationSet.spec.generators.pullRequest.github.appSecretName]
  - name: set-provider-insecure
    summary: With `insecure`, the certificate of GitLab or Gitea is not checked.
    since: 2.9.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.gitlab.insecure
      - ApplicationSet.spec.generators.scmProvider.gitea.insecure
      - ApplicationSet.spec.generators.pullRequest.gitlab.insecure
      - ApplicationSet.spec.generators.pullRequest.gitea.insecure
  - name: set-provider-certificates
    summary: The certificate of GitLab or Bitbucket Server is checked against a given authority, or that of Bitbucket Server not at all.
    since: 2.13.0
    docs: docs/operator-manual/applicationset/Generators-SCM-Provider.md
    fields:
      - ApplicationSet.spec.generators.scmProvider.gitlab.caRef.configMapName
      - ApplicationSet.spec.generators.scmProvider.gitlab.caRef.key
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.caRef.configMapName
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.caRef.key
      - ApplicationSet.spec.generators.scmProvider.bitbucketServer.insecure
      - ApplicationSet.spec.generators.pullRequest.gitlab.caRef.configMapName
      - ApplicationSet.spec.generators.pullRequest.gitlab.caRef.key
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.caRef.configMapName
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.caRef.key
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.insecure
  - name: set-pull-requests
    summary: The pull request generator gives Applications for the open pull requests of a repository on GitHub.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields:
      - ApplicationSet.spec.generators.pullRequest.github.api
      - ApplicationSet.spec.generators.pullRequest.github.owner
      - ApplicationSet.spec.generators.pullRequest.github.repo
      - ApplicationSet.spec.generators.pullRequest.github.tokenRef.key
      - ApplicationSet.spec.generators.pullRequest.github.tokenRef.secretName
  - name: set-pull-request-author
    summary: A pull request's author and title are parameters.
    since: 2.13.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
  - name: set-pull-request-labels
    summary: Only the pull requests on GitHub that have all the given labels count.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields: [ApplicationSet.spec.generators.pullRequest.github.labels]
  - name: set-pull-request-filters
    summary: Filters choose pull requests by their branch and their target branch.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields: [ApplicationSet.spec.generators.pullRequest.filters.branchMatch, ApplicationSet.spec.generators.pullRequest.filters.targetBranchMatch]
  - name: set-pull-request-title-filter
    summary: A filter chooses pull requests by their title.
    since: 3.2.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields: [ApplicationSet.spec.generators.pullRequest.filters.titleMatch]
  - name: set-pull-request-values
    summary: The pull request generator passes further values.
    since: 3.0.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields: [ApplicationSet.spec.generators.pullRequest.values]
  - name: set-pull-request-polling
    summary: "`requeueAfterSeconds` says how often pull requests are looked for, in place of every 30 minutes."
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields: [ApplicationSet.spec.generators.pullRequest.requeueAfterSeconds]
  - name: set-pull-request-not-found
    summary: With `continueOnRepoNotFoundError`, a repository that does not exist has no pull requests and is no error.
    since: 3.2.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields: [ApplicationSet.spec.generators.pullRequest.continueOnRepoNotFoundError]
  - name: set-pull-requests-gitlab
    summary: Merge requests come from GitLab, by label and by state.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields:
      - ApplicationSet.spec.generators.pullRequest.gitlab.api
      - ApplicationSet.spec.generators.pullRequest.gitlab.project
      - ApplicationSet.spec.generators.pullRequest.gitlab.labels
      - ApplicationSet.spec.generators.pullRequest.gitlab.pullRequestState
      - ApplicationSet.spec.generators.pullRequest.gitlab.tokenRef.key
      - ApplicationSet.spec.generators.pullRequest.gitlab.tokenRef.secretName
  - name: set-pull-requests-gitea
    summary: Pull requests come from Gitea.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields:
      - ApplicationSet.spec.generators.pullRequest.gitea.api
      - ApplicationSet.spec.generators.pullRequest.gitea.owner
      - ApplicationSet.spec.generators.pullRequest.gitea.repo
      - ApplicationSet.spec.generators.pullRequest.gitea.tokenRef.key
      - ApplicationSet.spec.generators.pullRequest.gitea.tokenRef.secretName
  - name: set-pull-requests-gitea-labels
    summary: Only the pull requests on Gitea that have all the given labels count.
    since: 3.1.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields: [ApplicationSet.spec.generators.pullRequest.gitea.labels]
  - name: set-pull-requests-bitbucket-server
    summary: Pull requests come from Bitbucket Server.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields:
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.api
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.project
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.repo
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.basicAuth.username
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.basicAuth.passwordRef.key
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.basicAuth.passwordRef.secretName
  - name: set-pull-requests-bitbucket-token
    summary: Bitbucket Server is asked for pull requests with a token.
    since: 2.13.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields:
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.bearerToken.tokenRef.key
      - ApplicationSet.spec.generators.pullRequest.bitbucketServer.bearerToken.tokenRef.secretName
  - name: set-pull-requests-bitbucket-cloud
    summary: Pull requests come from Bitbucket Cloud.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields:
      - ApplicationSet.spec.generators.pullRequest.bitbucket.api
      - ApplicationSet.spec.generators.pullRequest.bitbucket.owner
      - ApplicationSet.spec.generators.pullRequest.bitbucket.repo
      - ApplicationSet.spec.generators.pullRequest.bitbucket.basicAuth.username
      - ApplicationSet.spec.generators.pullRequest.bitbucket.basicAuth.passwordRef.key
      - ApplicationSet.spec.generators.pullRequest.bitbucket.basicAuth.passwordRef.secretName
      - ApplicationSet.spec.generators.pullRequest.bitbucket.bearerToken.tokenRef.key
      - ApplicationSet.spec.generators.pullRequest.bitbucket.bearerToken.tokenRef.secretName
  - name: set-pull-requests-azure
    summary: Pull requests come from Azure DevOps.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-Pull-Request.md
    fields:
      - ApplicationSet.spec.generators.pullRequest.azuredevops.api
      - ApplicationSet.spec.generators.pullRequest.azuredevops.organization
      - ApplicationSet.spec.generators.pullRequest.azuredevops.project
      - ApplicationSet.spec.generators.pullRequest.azuredevops.repo
      - ApplicationSet.spec.generators.pullRequest.azuredevops.labels
      - ApplicationSet.spec.generators.pullRequest.azuredevops.tokenRef.key
      - ApplicationSet.spec.generators.pullRequest.azuredevops.tokenRef.secretName
  - name: set-plugin
    summary: The plugin generator gets its parameters from an HTTP service.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-Plugin.md
    fields:
      - ApplicationSet.spec.generators.plugin.configMapRef.name
      - ApplicationSet.spec.generators.plugin.input.parameters
      - ApplicationSet.spec.generators.plugin.values
  - name: set-plugin-polling
    summary: "`requeueAfterSeconds` says how often a plugin is asked, in place of every 30 minutes."
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Generators-Plugin.md
    fields: [ApplicationSet.spec.generators.plugin.requeueAfterSeconds]
  - name: set-template
    summary: Parameters replace `{{name}}` in the metadata and spec of the template, and the Application is made in the set's own namespace.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Template.md
    fields:
      - ApplicationSet.spec.template.metadata.name
      - ApplicationSet.spec.template.metadata.namespace
      - ApplicationSet.spec.template.metadata.labels
      - ApplicationSet.spec.template.metadata.annotations
      - ApplicationSet.spec.template.metadata.finalizers
  - name: set-go-template
    summary: With `goTemplate`, each text of the template is a Go template, and parameters may be lists and maps.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/GoTemplate.md
    fields: [ApplicationSet.spec.goTemplate]
  - name: set-template-functions
    summary: Go templates have Sprig's functions except those that read the environment or the network, and `normalize`, `slugify`, `toYaml`, `fromYaml` and `fromYamlArray`.
    since: 2.10.0
    docs: docs/operator-manual/applicationset/GoTemplate.md
  - name: set-template-options
    summary: With the option `missingkey=error`, a parameter that is not set is an error.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/GoTemplate.md
    fields: [ApplicationSet.spec.goTemplateOptions]
  - name: set-generator-template
    summary: The fields of a generator's own template win over the set's, except in a generator inside a matrix or merge.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Template.md
    fields: [ApplicationSet.spec.generators.list.template]
  - name: set-template-patch
    summary: "`templatePatch` is rendered and then patched onto each Application, so it can set any field except the project."
    since: 2.10.0
    docs: docs/operator-manual/applicationset/Template.md
    fields: [ApplicationSet.spec.templatePatch]
  - name: set-policy-create-only
    summary: With the policy `create-only`, a set neither updates nor deletes Applications.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    fields: [ApplicationSet.spec.syncPolicy.applicationsSync]
  - name: set-policy-create-update
    summary: With the policy `create-update`, a set updates Applications and does not delete them.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    fields: [ApplicationSet.spec.syncPolicy.applicationsSync]
  - name: set-policy-create-delete
    summary: With the policy `create-delete`, a set deletes Applications and does not update them.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    fields: [ApplicationSet.spec.syncPolicy.applicationsSync]
  - name: set-controller-policy
    summary: A policy of the controller applies to every set, and wins over a set's own.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    names: [applicationsetcontroller.policy]
  - name: set-policy-override
    summary: A setting lets a set's own policy win over the controller's.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    names: [applicationsetcontroller.enable.policy.override]
  - name: set-dry-run
    summary: In a dry run, the controller changes no Application.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    names: [applicationsetcontroller.dryrun]
  - name: set-preview
    summary: "`argocd appset create --dry-run` lists the Applications that a set would give."
    since: 2.13.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    uncovered: Only argocd-server does this, and scenarios do not call it.
  - name: set-ignore-differences
    summary: A set leaves alone the fields of its Applications that JSON pointers or jq expressions select.
    since: 2.9.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    fields:
      - ApplicationSet.spec.ignoreApplicationDifferences.jsonPointers
      - ApplicationSet.spec.ignoreApplicationDifferences.jqPathExpressions
  - name: set-ignore-differences-by-name
    summary: An ignore rule with a `name` applies to that Application only.
    since: 2.9.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    fields: [ApplicationSet.spec.ignoreApplicationDifferences.name]
  - name: set-preserved-annotations
    summary: A set keeps the annotations of its Applications that `preservedFields` lists.
    since: 2.7.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    fields: [ApplicationSet.spec.preservedFields.annotations]
  - name: set-preserved-labels
    summary: A set keeps the labels of its Applications that `preservedFields` lists.
    since: 2.9.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    fields: [ApplicationSet.spec.preservedFields.labels]
  - name: set-preserved-globally
    summary: Every set keeps the annotations and labels that the controller's settings list.
    since: 2.9.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    names: [applicationsetcontroller.global.preserved.annotations, applicationsetcontroller.global.preserved.labels]
  - name: set-preserved-state
    summary: A set keeps the annotations that hold the state of notifications and a request for a refresh.
    since: 2.5.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
    names: [notified.notifications.argoproj.io]
  - name: set-preserved-post-delete
    summary: A set keeps the finalizers that Argo CD gives an Application with a PostDelete hook.
    since: 2.11.0
    docs: applicationset/controllers/applicationset_controller.go
  - name: set-preserved-pre-delete
    summary: A set keeps the finalizers that Argo CD gives an Application with a PreDelete hook.
    since: 3.3.0
    docs: applicationset/controllers/applicationset_controller.go
  - name: set-deletion
    summary: A set owns its Applications and gives them the resources finalizer, so deleting it deletes them and their objects.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Application-Deletion.md
  - name: set-preserve-resources
    summary: With `preserveResourcesOnDeletion`, Applications get no finalizer, so their objects outlive them.
    since: 2.3.0
    docs: docs/operator-manual/applicationset/Application-Deletion.md
    fields: [ApplicationSet.spec.syncPolicy.preserveResourcesOnDeletion]
  - name: set-deletion-keeps-apps
    summary: A set with the resources finalizer and a policy that forbids deletion leaves its Applications behind when it is deleted.
    since: 2.10.0
    docs: docs/operator-manual/applicationset/Controlling-Resource-Modification.md
  - name: set-rolling-sync
    summary: Once progressive syncs are enabled, `RollingSync` syncs the Applications of each step only when those of the step before are healthy.
    since: 2.6.0
    docs: docs/operator-manual/applicationset/Progressive-Syncs.md
    fields:
      - ApplicationSet.spec.strategy.type
      - ApplicationSet.spec.strategy.rollingSync.steps.matchExpressions.key
      - ApplicationSet.spec.strategy.rollingSync.steps.matchExpressions.operator
      - ApplicationSet.spec.strategy.rollingSync.steps.matchExpressions.values
    names: [applicationsetcontroller.enable.progressive.syncs]
  - name: set-rolling-sync-policy
    summary: "`RollingSync` turns off the Applications' auto-sync, and syncs them with their own pruning, options and retries."
    since: 2.6.0
    docs: docs/operator-manual/applicationset/Progressive-Syncs.md
  - name: set-rolling-max-update
    summary: "`maxUpdate` limits how many Applications of a step are updated at once, as a number or a percentage."
    since: 2.6.0
    docs: docs/operator-manual/applicationset/Progressive-Syncs.md
    fields: [ApplicationSet.spec.strategy.rollingSync.steps.maxUpdate]
  - name: set-reverse-deletion
    summary: "With `deletionOrder: Reverse`, a deleted set deletes the Applications of its last step first, and goes only after them all."
    since: 3.2.0
    docs: docs/operator-manual/applicationset/Progressive-Syncs.md
    fields: [ApplicationSet.spec.strategy.deletionOrder]
  - name: set-any-namespace
    summary: Sets in the namespaces that a setting lists are reconciled too, and make their Applications there.
    since: 2.8.0
    docs: docs/operator-manual/applicationset/Appset-Any-Namespace.md
    names: [applicationsetcontroller.namespaces]
