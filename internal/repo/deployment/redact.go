package deployment

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const (
	// Replacing shorter values would garble a message, and so give them away.
	minSecretLength = 5
	maxExplanation  = 600
)

// secretValues holds every value that a Secret in the cluster has had, random ones too.
type secretValues struct {
	mu       sync.Mutex
	values   map[string]bool
	replacer *strings.Replacer
}

func (v *secretValues) collect(secret *unstructured.Unstructured) {
	v.mu.Lock()
	defer v.mu.Unlock()
	// Argo CD keeps the addresses of repositories and clusters in Secrets, and messages must name those.
	isAddressBook := secret.GetLabels()["argocd.argoproj.io/secret-type"] != ""
	for key, value := range child(secret.Object, "data") {
		encoded, _ := value.(string)
		plain, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil || len(plain) < minSecretLength || isAddressBook && slices.Contains([]string{"url", "name", "type", "server", "project"}, key) {
			continue
		}
		quoted, _ := json.Marshal(string(plain))
		for _, spelling := range []string{encoded, strings.TrimSpace(string(plain)), string(quoted[1 : len(quoted)-1])} {
			if len(spelling) >= minSecretLength && spelling != "false" && !v.values[spelling] {
				if v.values == nil {
					v.values = map[string]bool{}
				}
				v.values[spelling], v.replacer = true, nil
			}
		}
	}
}

func (v *secretValues) hide(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.replacer == nil {
		var pairs []string
		for _, value := range slices.SortedFunc(maps.Keys(v.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			pairs = append(pairs, value, repo.Hidden)
		}
		v.replacer = strings.NewReplacer(pairs...)
	}
	return v.replacer.Replace(text)
}

var (
	// Errors quote whole patches, objects and command lines, with values that never reached a Secret.
	quotedInput = regexp.MustCompile("(?s)`[^`]*`|(map\\[|&?\\{).*")
	// The API server quotes the value that it refuses.
	refusedValue = regexp.MustCompile(`(?s)(Secret "[^"]*" is invalid|Invalid value: "\\?[{&]).*`)
)

// Redact makes a message safe to report.
func (s *Deployment) Redact(message string) string {
	message = quotedInput.ReplaceAllString(s.hide(message), "…")
	return refusedValue.ReplaceAllString(message, "$1…")
}

func (s *Deployment) hide(text string) string {
	if text == "" {
		return ""
	}
	return s.repository.Redact(s.secrets.hide(text))
}

var errorWrapping = regexp.MustCompile(`rpc error: code = \w+ desc = |Manifest generation error \(cached\): |failed to generate manifests? for source 1 of 1: `)

// Explain says what Argo CD holds against an app, in words that are safe to report.
func (s *Deployment) Explain(live *argocd.Application) string {
	var messages []string
	add := func(message string) {
		message = strings.Join(strings.Fields(s.Redact(errorWrapping.ReplaceAllString(message, ""))), " ")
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
	explanation := strings.Join(messages, "; ")
	if len(explanation) > maxExplanation {
		return strings.ToValidUTF8(explanation[:maxExplanation], "") + "…"
	}
	return explanation
}

// Diff returns the controller's own field-level diff of an app, safe to report.
func (s *Deployment) Diff(ctx context.Context, name string) ([]argocd.FieldDiff, error) {
	resources, err := s.ArgoCD.ManagedResources(ctx, name)
	var diffs []argocd.FieldDiff
	for _, resource := range resources {
		diffs = append(diffs, resource.Diff()...)
	}
	return s.RedactDiff(diffs, resources), err
}

// RedactDiff hides values in the diff of an app with the given objects. While one of its Secrets differs from
// the cluster's, nobody knows what that holds or which other objects repeat it, so only numbers and such are shown.
func (s *Deployment) RedactDiff(diffs []argocd.FieldDiff, resources []argocd.ManagedResource) []argocd.FieldDiff {
	unknownValues := slices.ContainsFunc(resources, func(resource argocd.ManagedResource) bool {
		return resource.Kind == "Secret" && (resource.Modified || resource.Live == "null")
	})
	redacted := slices.Clone(diffs)
	for i, diff := range redacted {
		for _, value := range []*string{&redacted[i].Live, &redacted[i].Desired} {
			// A value that was cut short may end in part of a secret.
			risky := unknownValues && strings.Contains(*value, `"`) || strings.HasPrefix(diff.Resource, "Secret/") || strings.HasSuffix(*value, "…")
			if *value = s.hide(*value); risky && *value != "" && diff.Path != "." {
				*value = `"` + repo.Hidden + `"`
			}
		}
	}
	return redacted
}

// RedactLines is Redact for text that holds a log.
func (s *Deployment) RedactLines(text string) string {
	lines := strings.Split(s.hide(text), "\n")
	for i, line := range lines {
		// A line of a log in JSON is one object, and worth keeping.
		body := strings.TrimPrefix(strings.TrimSpace(line), "{")
		lines[i] = s.Redact(body)
	}
	return strings.Join(lines, "\n")
}
