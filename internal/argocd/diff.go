package argocd

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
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
	return diffAt(ref, "", field{live, true}, field{desired, true})
}

// field tells a value that is null from one that is absent, which is all that some phantom diffs are.
type field struct {
	value   any
	present bool
}

func diffAt(ref, path string, live, desired field) []FieldDiff {
	var diffs []FieldDiff
	liveMap, liveIsMap := live.value.(map[string]any)
	desiredMap, desiredIsMap := desired.value.(map[string]any)
	liveList, liveIsList := live.value.([]any)
	desiredList, desiredIsList := desired.value.([]any)
	switch {
	case liveIsMap && desiredIsMap:
		for _, key := range lists.Keys(liveMap, desiredMap) {
			diffs = append(diffs, diffAt(ref, path+pathElement(key), entry(liveMap, key), entry(desiredMap, key))...)
		}
	case liveIsList && desiredIsList:
		for i := range max(len(liveList), len(desiredList)) {
			diffs = append(diffs, diffAt(ref, fmt.Sprintf("%s[%d]", path, i), item(liveList, i), item(desiredList, i))...)
		}
	case live.String() != desired.String():
		diffs = append(diffs, FieldDiff{
			Resource: ref, Path: "." + strings.TrimPrefix(path, "."), Live: shorten(live.String()), Desired: shorten(desired.String()),
		})
	}
	return diffs
}

func (f field) String() string {
	if !f.present {
		return ""
	}
	return jq.Format(jq.Plain(f.value))
}

func entry(object map[string]any, key string) field {
	value, present := object[key]
	return field{value, present}
}

func item(list []any, i int) field {
	if i >= len(list) {
		return field{}
	}
	return field{list[i], true}
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func pathElement(key string) string {
	if identifier.MatchString(key) {
		return "." + key
	}
	return "[" + strconv.Quote(key) + "]"
}

func shorten(text string) string {
	if len(text) <= maxShownValue {
		return text
	}
	return strings.ToValidUTF8(text[:maxShownValue], "") + "…"
}

func isAbsent(state string) bool { return state == "" || state == "null" }
