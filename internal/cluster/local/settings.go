package local

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// settingsEnv returns the variables that a component's pod would get from the two ConfigMaps.
func settingsEnv(component string, settings argocd.Settings, version string) []string {
	env := map[string]string{}
	for key, variable := range configVariables[component] {
		if value, set := settings.Config[key]; set {
			env[variable] = value
		}
	}
	for key, variable := range paramVariables[component] {
		if value, set := settings.Params[key]; set && !before(version, paramSince[key]) {
			env[variable] = value
		}
	}
	if component == applicationController {
		maps.Copy(env, settings.ControllerEnv)
	}
	return lists.Map(slices.Sorted(maps.Keys(env)), func(variable string) string { return variable + "=" + env[variable] })
}

// effectiveParams drops the keys that reach no process, so that the ConfigMap shows what is in force.
func effectiveParams(params map[string]string) map[string]string {
	effective := map[string]string{}
	for _, variables := range paramVariables {
		for key := range variables {
			if value, set := params[key]; set {
				effective[key] = value
			}
		}
	}
	return effective
}

var (
	ownVariable     = regexp.MustCompile(`^(ARGOCD|WORKQUEUE)_[A-Z0-9_]+$`)
	addressVariable = regexp.MustCompile(`_(ADDRESS|SERVER|PATH)$`)
)

// checkControllerEnv refuses what would be harmless in a pod but not in a process on the user's machine, such as LD_PRELOAD.
func checkControllerEnv(env map[string]string) error {
	for _, variable := range slices.Sorted(maps.Keys(env)) {
		if !ownVariable.MatchString(variable) || addressVariable.MatchString(variable) {
			return exit.Usagef("the local backend cannot give the controller the variable %q: "+
				"use one that starts with ARGOCD_ or WORKQUEUE_ and names no address or path, or use --backend kind", variable)
		}
	}
	return nil
}

// stockConfig returns what a release's own argocd-cm says, as far as it bears on syncing. Before 3.0 that is nothing.
func stockConfig(version string) map[string]string {
	if before(version, "3.0") {
		return nil
	}
	var exclusions strings.Builder
	for _, groups := range slices.Sorted(maps.Keys(stockExclusions)) {
		fmt.Fprintf(&exclusions, "- {apiGroups: [%s], kinds: [%s]}\n", groups, stockExclusions[groups])
	}
	return map[string]string{
		"resource.exclusions": exclusions.String(),
		ignoreUpdates + "all": "jsonPointers: [/status]",
		ignoreUpdates + "argoproj.io_Application": ignoring([]string{".operation"},
			"notified.notifications.argoproj.io", argocd.RefreshAnnotation, "argocd.argoproj.io/hydrate"),
		ignoreUpdates + "apps_ReplicaSet": ignoring(nil, "deployment.kubernetes.io/desired-replicas", "deployment.kubernetes.io/max-replicas"),
	}
}

const ignoreUpdates = "resource.customizations.ignoreResourceUpdates."

func ignoring(paths []string, annotations ...string) string {
	for _, annotation := range annotations {
		paths = append(paths, fmt.Sprintf(".metadata.annotations.%q", annotation))
	}
	return "jqPathExpressions: ['" + strings.Join(paths, "', '") + "']"
}

// stockExclusions holds kinds by their API groups.
var stockExclusions = map[string]string{
	`"", discovery.k8s.io`: "Endpoints, EndpointSlice",
	"coordination.k8s.io":  "Lease",
	"authentication.k8s.io, authorization.k8s.io": "SelfSubjectReview, TokenReview, LocalSubjectAccessReview, " +
		"SelfSubjectAccessReview, SelfSubjectRulesReview, SubjectAccessReview",
	"certificates.k8s.io": "CertificateSigningRequest",
	"cert-manager.io":     "CertificateRequest",
	"cilium.io":           "CiliumIdentity, CiliumEndpoint, CiliumEndpointSlice",
	"kyverno.io, reports.kyverno.io, wgpolicyk8s.io": "PolicyReport, ClusterPolicyReport, EphemeralReport, ClusterEphemeralReport, " +
		"AdmissionReport, ClusterAdmissionReport, BackgroundScanReport, ClusterBackgroundScanReport, UpdateRequest",
}

// before counts a release candidate as its minor. No version is before an empty minor.
func before(version, minor string) bool { return release.Compare(release.Minor(version), minor) < 0 }
