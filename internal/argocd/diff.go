package argocd

import (
	"encoding/json"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
)

// maxShownValue keeps a large ConfigMap from filling a report.
const maxShownValue = 400

// FieldDiff is one field on which the controller holds that the cluster and Git differ.
type FieldDiff struct {
	// Resource is Kind/name.
	Resource string `json:"resource"`
	// Path is in jq's notation; "." is the whole object.
	Path string `json:"path"`
	// Live and Desired are JSON, and empty where the field is absent.
	Live    string `json:"live,omitempty"`
	Desired string `json:"desired,omitempty"`
	// Writer says who writes the live value, where that was looked into.
	Writer string `json:"writer,omitempty"`
}

// Diff lists the fields on which the controller holds that the cluster and Git differ.
func (r ManagedResource) Diff() []FieldDiff {
	ref := r.Kind + "/" + r.Name
	switch {
	case r.Hook:
		return nil
	case isAbsent(r.Live):
		return []FieldDiff{{Resource: ref, Path: ".", Desired: `"in Git"`}}
	case isAbsent(r.Target):
		return []FieldDiff{{Resource: ref, Path: ".", Live: `"in the cluster"`}}
	}
	var live, desired any
	if !r.Modified || json.Unmarshal([]byte(r.NormalizedLive), &live) != nil || json.Unmarshal([]byte(r.PredictedLive), &desired) != nil {
		return nil
	}
	return DiffFields(ref, live, desired)
}

// DiffFields lists the fields on which two states of an object differ.
func DiffFields(ref string, live, desired any) []FieldDiff {
	var diffs []FieldDiff
	for _, path := range fieldpath.Differences(live, desired) {
		diffs = append(diffs, FieldDiff{Resource: ref, Path: path.String(), Live: shown(path.Find(live)), Desired: shown(path.Find(desired))})
	}
	return diffs
}

// shown tells a value that is null from one that is absent, which is all that some phantom diffs are.
func shown(value any, present bool) string {
	if !present {
		return ""
	}
	return shorten(jq.Format(jq.Plain(value)))
}

func shorten(text string) string {
	if len(text) <= maxShownValue {
		return text
	}
	return strings.ToValidUTF8(text[:maxShownValue], "") + "…"
}

func isAbsent(state string) bool { return state == "" || state == "null" }
