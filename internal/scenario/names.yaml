# The names that any release of Argo CD from 2.8 to 3.5 knows, and those of its main branch on the way to 3.6.
# Paths are those of https://github.com/argoproj/argo-cd. A * at the end of a name stands for any ending.

# From manifests/crds/application-crd.yaml. A list has the fields of its items. Below a bare name anything goes.
application: &application
  apiVersion:
  kind:
  metadata: {annotations, finalizers, labels, name, namespace}
  spec:
    destination: &destination {name, namespace, server}
    ignoreDifferences: &ignoreDifferences {group, jqPathExpressions, jsonPointers, kind, managedFieldsManagers, name, namespace}
    info: {name, value}
    project:
    revisionHistoryLimit:
    source: &source
      <<: &rendered
        directory:
          {disableExtensionFilter, exclude, include, recurse, jsonnet: {extVars: {code, name, value}, libs, tlas: {code, name, value}}}
        helm:
          {apiVersions, fileParameters: {name, path}, ignoreMissingValueFiles, kubeVersion, namespace,
           parameters: {forceString, name, value}, passCredentials, releaseName, skipCrds, skipSchemaValidation, skipTests,
           valueFiles, values, valuesObject, version}
        kustomize:
          {apiVersions, commonAnnotations, commonAnnotationsEnvsubst, commonLabels, components, forceCommonAnnotations,
           forceCommonLabels, ignoreMissingComponents, images, kubeVersion, labelIncludeTemplates, labelWithoutSelector,
           namePrefix, nameSuffix, namespace, replicas: {count, name}, version,
           patches: {options, patch, path, target: {annotationSelector, group, kind, labelSelector, name, namespace, version}}}
        plugin: {env: {name, value}, name, parameters: {array, map, name, string}}
        path:
        repoURL:
        targetRevision:
      chart:
      name:
      ref:
      tagPrefix:
    sources: *source
    sourceHydrator: {drySource: *rendered, hydrateTo: {targetBranch}, syncSource: {path, repoURL, targetBranch}}
    syncPolicy:
      automated: {allowEmpty, enabled, prune, selfHeal}
      managedNamespaceMetadata: {annotations, labels}
      retry: &retry {backoff: {duration, factor, maxDuration}, limit, refresh}
      syncOptions:

# From the same file: an Application in a cluster also has these.
live:
  <<: *application
  operation: &operation
    info: {name, value}
    initiatedBy: {automated, username}
    retry: *retry
    sync:
      {autoHealAttemptsCount, dryRun, manifests, prune, resources: {group, kind, name, namespace}, revision, revisions,
       source: *source, sources: *source, syncOptions, syncStrategy: {apply: {force}, hook: {force}}}
  status:
    conditions: {lastTransitionTime, message, type}
    controllerNamespace:
    health: &health {lastTransitionTime, message, status}
    history: {deployStartedAt, deployedAt, id, initiatedBy: {automated, username}, revision, revisions, source: *source, sources: *source}
    observedAt:
    operationState:
      finishedAt:
      message:
      operation: *operation
      phase:
      retryCount:
      startedAt:
      syncResult:
        {managedNamespaceMetadata: {annotations, labels}, revision, revisions, source: *source, sources: *source,
         resources: {group, hookPhase, hookType, images, kind, message, name, namespace, status, syncPhase, version}}
    reconciledAt:
    resourceHealthSource:
    resources:
      {group, health: *health, hook, kind, name, namespace, requiresDeletionConfirmation, requiresPruning, status, syncWave, version}
    sourceHydrator:
    sourceType:
    sourceTypes:
    summary: {externalURLs, images, isAppOfApps}
    sync:
      {comparedTo: {destination: *destination, ignoreDifferences: *ignoreDifferences, source: *source, sources: *source},
       revision, revisions, status}

# From controller/sync.go, controller/state.go and gitops-engine/pkg/sync/common/types.go. People also write the defaults out.
syncOptions: [
  ApplyOutOfSyncOnly=false, ApplyOutOfSyncOnly=true, ClientSideApplyMigration=false, ClientSideApplyMigration=true,
  CreateNamespace=false, CreateNamespace=true, Delete=confirm, Delete=false, Delete=true, FailOnSharedResource=false,
  FailOnSharedResource=true, Force=false, Force=true, Prune=confirm, Prune=false, Prune=true, PruneLast=false, PruneLast=true,
  PrunePropagationPolicy=background, PrunePropagationPolicy=foreground, PrunePropagationPolicy=orphan, Replace=false, Replace=true,
  RespectIgnoreDifferences=false, RespectIgnoreDifferences=true, ServerSideApply=false, ServerSideApply=true,
  SkipDryRunOnMissingResource=false, SkipDryRunOnMissingResource=true, Validate=false, Validate=true]
compareOptions: [
  IgnoreExtraneous, IncludeMutationWebhook=true, IncludeMutationWebhook=false, ServerSideDiff=true, ServerSideDiff=false]

# From pkg/apis/application/v1alpha1/types.go.
conditions: [
  ComparisonError, DeletionError, ExcludedResourceWarning, InvalidSpecError, OrphanedResourceWarning, RepeatedResourceWarning,
  SharedResourceWarning, SyncError, UnknownError]

# The keys of argocd-cm, from util/settings and manifests/install.yaml.
config: [
  accounts.*, additionalUrls, admin.enabled, application.allowedNodeLabels, application.instanceLabelKey, application.links,
  application.resourceTrackingMethod, application.sync.impersonation.enabled, application.sync.impersonation.enforced,
  application.sync.requireOverridePrivilegeForRevisionSync, cluster.inClusterEnabled, commit.author.email, commit.author.name,
  configManagementPlugins, dex.auth.connectorId, dex.config, exec.enabled, exec.shells, extension.config, extension.config.*,
  ga.anonymizeusers, ga.trackingid, globalProjects, helm.enable, helm.repositories, helm.valuesFileSchemes, help.chatText, help.chatUrl,
  help.download.*, installationID, jsonnet.enable, kustomize.buildOptions, kustomize.buildOptions.*, kustomize.enable, kustomize.path.*,
  kustomize.version.*, oidc.config, oidc.tls.insecure.skip.verify, passwordPattern, project.links, repositories, repository.credentials,
  resource.compareoptions, resource.customLabels, resource.customizations, resource.customizations.actions.*,
  resource.customizations.health.*, resource.customizations.ignoreDifferences.*, resource.customizations.ignoreResourceUpdates.*,
  resource.customizations.knownTypeFields.*, resource.customizations.useOpenLibs.*, resource.excludeEventLabelKeys, resource.exclusions,
  resource.ignoreResourceUpdatesEnabled, resource.includeEventLabelKeys, resource.inclusions, resource.links, resource.respectRBAC,
  resource.sensitive.mask.annotations, server.maxPodLogsToRender, server.rbac.disableApplicationFineGrainedRBACInheritance,
  server.rbac.log.enforce.enable, server.rbac.rollback.enforce.enable, sourceHydrator.commitMessageTemplate,
  sourceHydrator.readmeMessageTemplate, statusbadge.enabled, statusbadge.url, timeout.hard.reconciliation, timeout.reconciliation,
  timeout.reconciliation.jitter, ui.bannercontent, ui.bannerpermanent, ui.bannerposition, ui.bannerurl, ui.cssurl, ui.loginButtonText,
  ui.view.resources.disabled, url, users.anonymous.enabled, users.session.duration, webhook.maxPayloadSizeMB, webhook.refresh.jitter,
  webhook.refresh.jitter.threshold]

# The keys of argocd-cmd-params-cm, from manifests/install.yaml and docs/operator-manual/argocd-cmd-params-cm.yaml.
params: [
  application.namespaces, applicationsetcontroller.allowed.scm.providers, applicationsetcontroller.concurrent.reconciliations.max,
  applicationsetcontroller.debug, applicationsetcontroller.dryrun, applicationsetcontroller.enable.git.submodule,
  applicationsetcontroller.enable.github.api.metrics, applicationsetcontroller.enable.leader.election,
  applicationsetcontroller.enable.new.git.file.globbing, applicationsetcontroller.enable.policy.override,
  applicationsetcontroller.enable.progressive.syncs, applicationsetcontroller.enable.scm.providers,
  applicationsetcontroller.enable.tokenref.strict.mode, applicationsetcontroller.global.preserved.annotations,
  applicationsetcontroller.global.preserved.labels, applicationsetcontroller.grpc.enable.txt.service.config,
  applicationsetcontroller.k8s.client.burst, applicationsetcontroller.k8s.client.max.idle.connections,
  applicationsetcontroller.k8s.client.qps, applicationsetcontroller.k8s.tcp.idle.timeout, applicationsetcontroller.k8s.tcp.keepalive,
  applicationsetcontroller.k8s.tcp.timeout, applicationsetcontroller.k8s.tls.handshake.timeout, applicationsetcontroller.log.format,
  applicationsetcontroller.log.level, applicationsetcontroller.namespaces, applicationsetcontroller.policy,
  applicationsetcontroller.profile.enabled, applicationsetcontroller.repo.server.ca.cert.path,
  applicationsetcontroller.repo.server.client.cert.key.path, applicationsetcontroller.repo.server.client.cert.path,
  applicationsetcontroller.repo.server.plaintext, applicationsetcontroller.repo.server.strict.tls,
  applicationsetcontroller.repo.server.timeout.seconds, applicationsetcontroller.requeue.after,
  applicationsetcontroller.scm.root.ca.path, applicationsetcontroller.status.max.resources.count,
  applicationsetcontroller.webhook.parallelism.limit, commit.server, commitserver.grpc.enable.txt.service.config,
  commitserver.listen.address, commitserver.log.format, commitserver.log.level, commitserver.metrics.listen.address,
  controller.app.state.cache.expiration, controller.cluster.cache.batch.events.processing,
  controller.cluster.cache.events.processing.interval, controller.default.cache.expiration, controller.diff.server.side,
  controller.grpc.enable.txt.service.config, controller.hydration.processors, controller.ignore.normalizer.jq.timeout,
  controller.k8s.client.burst, controller.k8s.client.max.idle.connections, controller.k8s.client.qps, controller.k8s.tcp.idle.timeout,
  controller.k8s.tcp.keepalive, controller.k8s.tcp.timeout, controller.k8s.tls.handshake.timeout,
  controller.k8sclient.retry.base.backoff, controller.k8sclient.retry.max, controller.kubectl.parallelism.limit, controller.log.format,
  controller.log.level, controller.metrics.application.conditions, controller.metrics.application.labels,
  controller.metrics.cache.expiration, controller.metrics.cluster.labels, controller.operation.processors, controller.profile.enabled,
  controller.repo.error.grace.period.seconds, controller.repo.server.ca.cert.path, controller.repo.server.client.cert.key.path,
  controller.repo.server.client.cert.path, controller.repo.server.plaintext, controller.repo.server.strict.tls,
  controller.repo.server.timeout.seconds, controller.resource.health.persist, controller.self.heal.backoff.cap.seconds,
  controller.self.heal.backoff.cooldown.seconds, controller.self.heal.backoff.factor, controller.self.heal.backoff.timeout.seconds,
  controller.self.heal.timeout.seconds, controller.sharding.algorithm, controller.status.processors, controller.sync.timeout.seconds,
  controller.sync.wave.delay.seconds, dexserver.connector.failure.continue, dexserver.disable.tls, dexserver.log.format,
  dexserver.log.level, hydrator.enabled, log.format.timestamp, notificationscontroller.log.format, notificationscontroller.log.level,
  notificationscontroller.processors.count, notificationscontroller.repo.server.ca.cert.path,
  notificationscontroller.repo.server.client.cert.key.path, notificationscontroller.repo.server.client.cert.path,
  notificationscontroller.repo.server.plaintext, notificationscontroller.selfservice.enabled, otlp.address, otlp.attrs, otlp.headers,
  otlp.insecure, otlp.sample.ratio, redis.compression, redis.db, redis.key.prefix, redis.sentinel.hosts, redis.sentinel.master,
  redis.server, repo.server, reposerver.allow.oob.symlinks, reposerver.client.ca.path, reposerver.default.cache.expiration,
  reposerver.disable.helm.manifest.max.extracted.size, reposerver.disable.oci.manifest.max.extracted.size, reposerver.disable.tls,
  reposerver.enable.builtin.git.config, reposerver.enable.git.submodule, reposerver.git.lsremote.parallelism.limit,
  reposerver.git.request.timeout, reposerver.grpc.enable.txt.service.config, reposerver.grpc.max.size,
  reposerver.helm.manifest.max.extracted.size, reposerver.helm.user.agent, reposerver.include.hidden.directories,
  reposerver.listen.address, reposerver.log.format, reposerver.log.level, reposerver.max.combined.directory.manifests.size,
  reposerver.metrics.listen.address, reposerver.oci.layer.media.types, reposerver.oci.manifest.max.extracted.size,
  reposerver.parallelism.limit, reposerver.plugin.tar.exclusions, reposerver.plugin.use.manifest.generate.paths,
  reposerver.profile.enabled, reposerver.repo.cache.expiration, reposerver.revision.cache.lock.timeout,
  reposerver.streamed.manifest.max.extracted.size, reposerver.streamed.manifest.max.tar.size, reposerver.tls.ciphers,
  reposerver.tls.maxversion, reposerver.tls.minversion, server.api.content.types, server.app.state.cache.expiration, server.basehref,
  server.connection.status.cache.expiration, server.content.security.policy, server.default.cache.expiration, server.dex.server,
  server.dex.server.plaintext, server.dex.server.strict.tls, server.disable.auth, server.disable.swagger.ui, server.enable.gzip,
  server.enable.proxy.extension, server.glob.cache.size, server.grpc.enable.txt.service.config, server.http.cookie.maxnumber,
  server.insecure, server.k8s.client.burst, server.k8s.client.max.idle.connections, server.k8s.client.qps, server.k8s.tcp.idle.timeout,
  server.k8s.tcp.keepalive, server.k8s.tcp.timeout, server.k8s.tls.handshake.timeout, server.k8sclient.retry.base.backoff,
  server.k8sclient.retry.max, server.listen.address, server.log.format, server.log.level, server.login.attempts.expiration,
  server.metrics.listen.address, server.oidc.cache.expiration, server.profile.enabled, server.repo.server.ca.cert.path,
  server.repo.server.client.cert.key.path, server.repo.server.client.cert.path, server.repo.server.plaintext,
  server.repo.server.strict.tls, server.repo.server.timeout.seconds, server.rootpath, server.staticassets, server.sync.replace.allowed,
  server.tls.ciphers, server.tls.maxversion, server.tls.minversion, server.webhook.parallelism.limit, server.webhook.refresh.workers,
  server.x.frame.options]

# The controller's variables in docs/operator-manual/high_availability.md for which argocd-cmd-params-cm has no key on every release.
controllerEnv: [
  ARGOCD_APPLICATION_TREE_SHARD_SIZE, ARGOCD_CLUSTER_CACHE_LIST_PAGE_BUFFER_SIZE, ARGOCD_CLUSTER_CACHE_LIST_PAGE_SIZE,
  ARGOCD_CONTROLLER_REPLICAS, ARGOCD_CONTROLLER_SHARD, ARGOCD_GPG_ENABLED,
  WORKQUEUE_BACKOFF_FACTOR, WORKQUEUE_BASE_DELAY_NS, WORKQUEUE_BUCKET_QPS, WORKQUEUE_BUCKET_SIZE, WORKQUEUE_FAILURE_COOLDOWN_NS,
  WORKQUEUE_MAX_DELAY_NS]
