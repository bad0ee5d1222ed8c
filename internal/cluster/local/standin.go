package local

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

type object = map[string]any

// standInStock is for a release whose manifests cannot be had.
func standInStock(version string) *stock {
	params := variables{}
	for component, passed := range paramVariables {
		params[component] = maps.Clone(passed)
		maps.DeleteFunc(params[component], func(key, _ string) bool { return before(version, paramSince[key]) })
	}
	return &stock{standIn: true, objects: standInCRDs(), defaults: standInConfig(version), config: configVariables, params: params}
}

// standInCRDs define Argo CD's kinds with next to no schema, so that they serve every release.
var standInCRDs = sync.OnceValue(func() []*unstructured.Unstructured {
	return []*unstructured.Unstructured{
		permissiveCRD("Application", "app", object{"additionalPrinterColumns": []any{
			object{"name": "Sync Status", "type": "string", "jsonPath": ".status.sync.status"},
			object{"name": "Health Status", "type": "string", "jsonPath": ".status.health.status"},
		}}),
		// Only this kind's controller writes through the status subresource.
		permissiveCRD("ApplicationSet", "appset", object{"subresources": object{"status": object{}}}),
		permissiveCRD("AppProject", "appproj", object{}),
	}
})

func permissiveCRD(kind, shortName string, version object) *unstructured.Unstructured {
	plural := strings.ToLower(kind) + "s"
	version["name"], version["served"], version["storage"] = argocd.Projects.Version, true, true
	schema := anyObject(object{})
	if kind == "Application" {
		// The real definition refuses part of an operationState, which 3.1 can write after a self-heal.
		// Were that stored, the controller would resume it as a sync without options.
		state := anyObject(object{"required": []any{"operation", "phase", "startedAt"}})
		schema["properties"] = object{"status": anyObject(object{"properties": object{"operationState": state}})}
	}
	version["schema"] = object{"openAPIV3Schema": schema}
	return &unstructured.Unstructured{Object: object{
		"apiVersion": kube.Definitions.GroupVersion().String(),
		"kind":       "CustomResourceDefinition",
		"metadata":   object{"name": plural + "." + argocd.Projects.Group},
		"spec": object{
			"group":    argocd.Projects.Group,
			"scope":    "Namespaced",
			"names":    object{"kind": kind, "plural": plural, "shortNames": []any{shortName, shortName + "s"}},
			"versions": []any{version},
		},
	}}
}

func anyObject(schema object) object {
	schema["type"], schema["x-kubernetes-preserve-unknown-fields"] = "object", true
	return schema
}

// standInConfig returns what a release's own argocd-cm says, as far as it bears on syncing. Before 3.0 that is nothing.
func standInConfig(version string) map[string]string {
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
			"notified.notifications.argoproj.io", argocd.RefreshAnnotation, argocd.HydrateAnnotation),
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
