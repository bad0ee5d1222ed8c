package local

// A release's manifests hand some ConfigMap keys to its pods as variables. These tables do so where the manifests cannot be had.

// variables holds, by component, the variable for each key.
type variables map[string]map[string]string

// configVariables is for argocd-cm.
var configVariables = variables{
	applicationController: {
		"timeout.hard.reconciliation":   "ARGOCD_HARD_RECONCILIATION_TIMEOUT",
		"timeout.reconciliation":        "ARGOCD_RECONCILIATION_TIMEOUT",
		"timeout.reconciliation.jitter": "ARGOCD_RECONCILIATION_JITTER",
	},
	repoServer: {
		"timeout.reconciliation": "ARGOCD_RECONCILIATION_TIMEOUT",
	},
}

// paramVariables is for argocd-cmd-params-cm, and has the only keys that are honoured. It leaves out those for addresses, paths, TLS,
// connection tuning, tracing, the formats of logs and cache, leader election and components that do not run,
// and the one that lets a repository's symlinks reach the user's files.
var paramVariables = variables{
	applicationController: {
		"application.namespaces":                              "ARGOCD_APPLICATION_NAMESPACES",
		"controller.app.state.cache.expiration":               "ARGOCD_APP_STATE_CACHE_EXPIRATION",
		"controller.cluster.cache.batch.events.processing":    "ARGOCD_CLUSTER_CACHE_BATCH_EVENTS_PROCESSING",
		"controller.cluster.cache.events.processing.interval": "ARGOCD_CLUSTER_CACHE_EVENTS_PROCESSING_INTERVAL",
		"controller.default.cache.expiration":                 "ARGOCD_DEFAULT_CACHE_EXPIRATION",
		"controller.diff.server.side":                         "ARGOCD_APPLICATION_CONTROLLER_SERVER_SIDE_DIFF",
		"controller.ignore.normalizer.jq.timeout":             "ARGOCD_IGNORE_NORMALIZER_JQ_TIMEOUT",
		"controller.k8s.client.burst":                         "ARGOCD_K8S_CLIENT_BURST",
		"controller.k8s.client.qps":                           "ARGOCD_K8S_CLIENT_QPS",
		"controller.k8sclient.retry.base.backoff":             "ARGOCD_K8SCLIENT_RETRY_BASE_BACKOFF",
		"controller.k8sclient.retry.max":                      "ARGOCD_K8SCLIENT_RETRY_MAX",
		"controller.kubectl.parallelism.limit":                "ARGOCD_APPLICATION_CONTROLLER_KUBECTL_PARALLELISM_LIMIT",
		"controller.log.level":                                "ARGOCD_APPLICATION_CONTROLLER_LOGLEVEL",
		"controller.metrics.cache.expiration":                 "ARGOCD_APPLICATION_CONTROLLER_METRICS_CACHE_EXPIRATION",
		"controller.operation.processors":                     "ARGOCD_APPLICATION_CONTROLLER_OPERATION_PROCESSORS",
		"controller.repo.error.grace.period.seconds":          "ARGOCD_REPO_ERROR_GRACE_PERIOD_SECONDS",
		"controller.repo.server.timeout.seconds":              "ARGOCD_APPLICATION_CONTROLLER_REPO_SERVER_TIMEOUT_SECONDS",
		"controller.resource.health.persist":                  "ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH",
		"controller.self.heal.backoff.cap.seconds":            "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_CAP_SECONDS",
		"controller.self.heal.backoff.cooldown.seconds":       "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_COOLDOWN_SECONDS",
		"controller.self.heal.backoff.factor":                 "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_FACTOR",
		"controller.self.heal.backoff.timeout.seconds":        "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_TIMEOUT_SECONDS",
		"controller.self.heal.timeout.seconds":                "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_TIMEOUT_SECONDS",
		"controller.sharding.algorithm":                       "ARGOCD_CONTROLLER_SHARDING_ALGORITHM",
		"controller.status.processors":                        "ARGOCD_APPLICATION_CONTROLLER_STATUS_PROCESSORS",
		"controller.sync.timeout.seconds":                     "ARGOCD_APPLICATION_CONTROLLER_SYNC_TIMEOUT",
		"controller.sync.wave.delay.seconds":                  "ARGOCD_SYNC_WAVE_DELAY",
		"hydrator.enabled":                                    "ARGOCD_HYDRATOR_ENABLED",
	},
	applicationSetController: {
		"applicationsetcontroller.allowed.scm.providers":          "ARGOCD_APPLICATIONSET_CONTROLLER_ALLOWED_SCM_PROVIDERS",
		"applicationsetcontroller.concurrent.reconciliations.max": "ARGOCD_APPLICATIONSET_CONTROLLER_CONCURRENT_RECONCILIATIONS",
		"applicationsetcontroller.debug":                          "ARGOCD_APPLICATIONSET_CONTROLLER_DEBUG",
		"applicationsetcontroller.dryrun":                         "ARGOCD_APPLICATIONSET_CONTROLLER_DRY_RUN",
		"applicationsetcontroller.enable.git.submodule":           "ARGOCD_GIT_MODULES_ENABLED",
		"applicationsetcontroller.enable.github.api.metrics":      "ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_GITHUB_API_METRICS",
		"applicationsetcontroller.enable.new.git.file.globbing":   "ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_NEW_GIT_FILE_GLOBBING",
		"applicationsetcontroller.enable.policy.override":         "ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_POLICY_OVERRIDE",
		"applicationsetcontroller.enable.progressive.syncs":       "ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_PROGRESSIVE_SYNCS",
		"applicationsetcontroller.enable.scm.providers":           "ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_SCM_PROVIDERS",
		"applicationsetcontroller.enable.tokenref.strict.mode":    "ARGOCD_APPLICATIONSET_CONTROLLER_TOKENREF_STRICT_MODE",
		"applicationsetcontroller.global.preserved.annotations":   "ARGOCD_APPLICATIONSET_CONTROLLER_GLOBAL_PRESERVED_ANNOTATIONS",
		"applicationsetcontroller.global.preserved.labels":        "ARGOCD_APPLICATIONSET_CONTROLLER_GLOBAL_PRESERVED_LABELS",
		"applicationsetcontroller.k8s.client.burst":               "ARGOCD_K8S_CLIENT_BURST",
		"applicationsetcontroller.k8s.client.qps":                 "ARGOCD_K8S_CLIENT_QPS",
		"applicationsetcontroller.log.level":                      "ARGOCD_APPLICATIONSET_CONTROLLER_LOGLEVEL",
		"applicationsetcontroller.namespaces":                     "ARGOCD_APPLICATIONSET_CONTROLLER_NAMESPACES",
		"applicationsetcontroller.policy":                         "ARGOCD_APPLICATIONSET_CONTROLLER_POLICY",
		"applicationsetcontroller.repo.server.timeout.seconds":    "ARGOCD_APPLICATIONSET_CONTROLLER_REPO_SERVER_TIMEOUT_SECONDS",
		"applicationsetcontroller.requeue.after":                  "ARGOCD_APPLICATIONSET_CONTROLLER_REQUEUE_AFTER",
		"applicationsetcontroller.status.max.resources.count":     "ARGOCD_APPLICATIONSET_CONTROLLER_MAX_RESOURCES_STATUS_COUNT",
		"applicationsetcontroller.webhook.parallelism.limit":      "ARGOCD_APPLICATIONSET_CONTROLLER_WEBHOOK_PARALLELISM_LIMIT",
	},
	repoServer: {
		"reposerver.default.cache.expiration":                 "ARGOCD_DEFAULT_CACHE_EXPIRATION",
		"reposerver.disable.helm.manifest.max.extracted.size": "ARGOCD_REPO_SERVER_DISABLE_HELM_MANIFEST_MAX_EXTRACTED_SIZE",
		"reposerver.disable.oci.manifest.max.extracted.size":  "ARGOCD_REPO_SERVER_DISABLE_OCI_MANIFEST_MAX_EXTRACTED_SIZE",
		"reposerver.enable.builtin.git.config":                "ARGOCD_REPO_SERVER_ENABLE_BUILTIN_GIT_CONFIG",
		"reposerver.enable.git.submodule":                     "ARGOCD_GIT_MODULES_ENABLED",
		"reposerver.git.lsremote.parallelism.limit":           "ARGOCD_GIT_LS_REMOTE_PARALLELISM_LIMIT",
		"reposerver.git.request.timeout":                      "ARGOCD_GIT_REQUEST_TIMEOUT",
		"reposerver.grpc.max.size":                            "ARGOCD_GRPC_MAX_SIZE_MB",
		"reposerver.helm.manifest.max.extracted.size":         "ARGOCD_REPO_SERVER_HELM_MANIFEST_MAX_EXTRACTED_SIZE",
		"reposerver.helm.user.agent":                          "ARGOCD_HELM_USER_AGENT",
		"reposerver.include.hidden.directories":               "ARGOCD_REPO_SERVER_INCLUDE_HIDDEN_DIRECTORIES",
		"reposerver.log.level":                                "ARGOCD_REPO_SERVER_LOGLEVEL",
		"reposerver.max.combined.directory.manifests.size":    "ARGOCD_REPO_SERVER_MAX_COMBINED_DIRECTORY_MANIFESTS_SIZE",
		"reposerver.oci.layer.media.types":                    "ARGOCD_REPO_SERVER_OCI_LAYER_MEDIA_TYPES",
		"reposerver.oci.manifest.max.extracted.size":          "ARGOCD_REPO_SERVER_OCI_MANIFEST_MAX_EXTRACTED_SIZE",
		"reposerver.parallelism.limit":                        "ARGOCD_REPO_SERVER_PARALLELISM_LIMIT",
		"reposerver.plugin.tar.exclusions":                    "ARGOCD_REPO_SERVER_PLUGIN_TAR_EXCLUSIONS",
		"reposerver.plugin.use.manifest.generate.paths":       "ARGOCD_REPO_SERVER_PLUGIN_USE_MANIFEST_GENERATE_PATHS",
		"reposerver.repo.cache.expiration":                    "ARGOCD_REPO_CACHE_EXPIRATION",
		"reposerver.revision.cache.lock.timeout":              "ARGOCD_REVISION_CACHE_LOCK_TIMEOUT",
		"reposerver.streamed.manifest.max.extracted.size":     "ARGOCD_REPO_SERVER_STREAMED_MANIFEST_MAX_EXTRACTED_SIZE",
		"reposerver.streamed.manifest.max.tar.size":           "ARGOCD_REPO_SERVER_STREAMED_MANIFEST_MAX_TAR_SIZE",
	},
}

// paramSince holds the first minor whose manifests pass a key on, where older binaries already read its variable.
var paramSince = map[string]string{
	"controller.sync.wave.delay.seconds":        "3.2",
	"controller.k8s.client.burst":               "3.4",
	"controller.k8s.client.qps":                 "3.4",
	"applicationsetcontroller.k8s.client.burst": "3.4",
	"applicationsetcontroller.k8s.client.qps":   "3.4",
}
