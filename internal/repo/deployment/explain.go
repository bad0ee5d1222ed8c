package deployment

import (
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

const maxExplanation = 600

var errorWrapping = regexp.MustCompile(`rpc error: code = \w+ desc = |Manifest generation error \(cached\): |failed to generate manifests? for source 1 of 1: `)

// Explain says what Argo CD holds against an app, in words that are safe to report.
func Explain(live *argocd.Application) string {
	var messages []string
	add := func(message string) {
		message = strings.Join(strings.Fields(redact.Message(errorWrapping.ReplaceAllString(message, ""))), " ")
		if message != "" && !slices.ContainsFunc(messages, func(earlier string) bool { return strings.Contains(earlier, message) }) {
			messages = append(messages, message)
		}
	}
	for _, condition := range live.Status.Conditions {
		// A SyncError after a failed sync repeats its message.
		if strings.HasSuffix(condition.Type, "Error") && (condition.Type != "SyncError" || !live.GaveUp()) {
			add(condition.Message)
		}
	}
	if state := live.Status.OperationState; state != nil && state.Phase != argocd.Succeeded {
		add(state.Message)
		for _, result := range state.SyncResult.Resources {
			if result.Status == "SyncFailed" {
				add(result.Message)
			}
		}
	}
	return page.Clip(strings.Join(messages, "; "), maxExplanation)
}

// RedactDiff hides values in the diff of an app with the given objects. While one of its Secrets differs from
// the cluster's, nobody knows what that holds or which other objects repeat it, so only numbers and such are shown.
func RedactDiff(diffs []argocd.FieldDiff, resources []argocd.ManagedResource) []argocd.FieldDiff {
	unknownValues := slices.ContainsFunc(resources, func(resource argocd.ManagedResource) bool {
		return resource.Kind == "Secret" && (resource.Modified || resource.Live == "null")
	})
	redacted := slices.Clone(diffs)
	for i, diff := range redacted {
		for _, value := range []*string{&redacted[i].Live, &redacted[i].Desired} {
			// A value that was cut short may end in part of a secret.
			risky := unknownValues && strings.Contains(*value, `"`) || strings.HasPrefix(diff.Resource, "Secret/") || strings.HasSuffix(*value, "…")
			*value = redact.Text(*value)
			if risky && *value != "" && diff.Path != "." {
				*value = `"` + redact.Hidden + `"`
			}
		}
	}
	return redacted
}
