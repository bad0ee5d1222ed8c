// Package scenario reads scenario files and turns them into cases that are ready to play.
package scenario

import (
	"cmp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// The header of every scenario.
const (
	APIVersion = "argocd-conformance/v1"
	Kind       = "Scenario"
)

// Object is a Kubernetes object or a part of one.
type Object = map[string]any

// Scenario is one behaviour that a user wants of Argo CD.
type Scenario struct {
	At yamlfile.Position `json:"-"`
	// APIVersion is the version of the format.
	APIVersion string `json:"apiVersion" jsonschema:"required,enum=argocd-conformance/v1"`
	// Kind is always Scenario.
	Kind string `json:"kind" jsonschema:"required,enum=Scenario"`
	Heading
	Setup
	// Labels let `run --label` select the scenario.
	Labels []string `json:"labels,omitempty"`
	// Features names those of the inventory that the scenario tests.
	Features []string `json:"features,omitempty"`
	// Steps are played in order, until one fails.
	Steps []Step `json:"steps" jsonschema:"required"`
	// Known says where a scenario without variants falls short.
	Known []Known `json:"known,omitempty"`
	// Variants play the same steps with other set-ups. Without any, the scenario is its own single case.
	Variants []Variant `json:"variants,omitempty"`
}

// Heading names and describes a scenario or a variant.
type Heading struct {
	// Name is made of lower-case letters, digits and hyphens.
	Name string `json:"name" jsonschema:"required"`
	// Summary is one sentence: a scenario's wanted behaviour, or what sets a variant apart.
	Summary string `json:"summary,omitempty"`
	// Links lead to reports of the fault.
	Links []string `json:"links,omitempty"`
}

// Setup is what a scenario sets and a variant may override.
type Setup struct {
	// Application is part of an ordinary Application. The harness fills in what is missing.
	Application Object   `json:"application,omitempty"`
	Settings    Settings `json:"settings,omitzero"`
	Timers      Timers   `json:"timers,omitzero"`
	// Comparisons is "periodic" if the harness must never force one of its own accord.
	Comparisons string `json:"comparisons,omitempty" jsonschema:"enum=forced,enum=periodic"`
}

// Settings configures Argo CD.
type Settings struct {
	// Config holds keys of argocd-cm.
	Config map[string]string `json:"config,omitempty"`
	// Params holds keys of argocd-cmd-params-cm.
	Params map[string]string `json:"params,omitempty"`
	// ControllerEnv holds variables of the application controller.
	ControllerEnv map[string]string `json:"controllerEnv,omitempty"`
	// Plugins names the harness's config management plugins that run beside the repo-server.
	Plugins []string `json:"plugins,omitempty"`
}

// Timers pins some of Argo CD's timers, whatever the run's own are.
type Timers struct {
	// SelfHeal is the pause between self-heals.
	SelfHeal *Timer `json:"selfHeal,omitempty"`
	// Reconcile is the time between periodic comparisons.
	Reconcile *Timer `json:"reconcile,omitempty"`
	// WaveDelay is the pause between sync waves.
	WaveDelay *Timer `json:"waveDelay,omitempty"`
	// Retry is the pause before the one retry of an automated sync that has no retry policy.
	Retry *Timer `json:"retry,omitempty"`
}

// Variant is one way to set a scenario up.
type Variant struct {
	At yamlfile.Position `json:"-"`
	Heading
	Setup
	// Features replace the scenario's.
	Features []string `json:"features,omitempty"`
	// Control marks a variant that states the default behaviour, and so fails if one of its features is always on.
	Control bool `json:"control,omitempty"`
	// Patches changes what the steps of these names commit.
	Patches map[string][]Patch `json:"patches,omitempty"`
	// Steps replace the scenario's steps of the same names.
	Steps []Step `json:"steps,omitempty"`
	// Insert adds steps after the steps of these names.
	Insert map[string][]Step `json:"insert,omitempty"`
	// Omit leaves the steps of these names out.
	Omit []string `json:"omit,omitempty"`
	// Known says where the variant falls short.
	Known []Known `json:"known,omitempty"`
}

// Known is an expected failure.
type Known struct {
	At yamlfile.Position `json:"-"`
	// Cause is defect (an Argo CD bug), pitfall (a harmful set-up) or change (releases differ on purpose).
	Cause string `json:"cause" jsonschema:"required,enum=defect,enum=pitfall,enum=change"`
	// ArgoCD limits the entry to these releases.
	ArgoCD *Range `json:"argocd,omitempty"`
	// Read says that a bound of that range was read from upstream's history, and not seen in runs on both of its sides.
	Read bool `json:"read,omitempty"`
	// From limits the entry to upgrades from these releases.
	From *Range `json:"from,omitempty"`
	// Kubernetes limits the entry to these versions.
	Kubernetes *Range `json:"kubernetes,omitempty"`
	// FailsAt names the check that fails.
	FailsAt string `json:"failsAt" jsonschema:"required"`
	// Matching is the symptom. A failure without it is a new failure.
	Matching Conditions `json:"matching" jsonschema:"required"`
	// Sometimes marks a race in Argo CD, so that a pass is expected too.
	Sometimes bool `json:"sometimes,omitempty"`
	// Symptom says in one plain sentence what goes wrong.
	Symptom string `json:"symptom,omitempty"`
	// Advice says what to do about it.
	Advice string `json:"advice,omitempty"`
	// Link leads to the report of this fault.
	Link string `json:"link,omitempty"`
	// Findings are the names under which `explore` finds this fault. It lists them as known on the entry's releases.
	Findings []string `json:"findings,omitempty"`
}

// Versions are those that one case ran on. From is empty unless it upgraded.
type Versions struct{ ArgoCD, From, Kubernetes string }

// Scope puts the entry's ranges into words.
func (k Known) Scope() string {
	var parts []string
	for _, part := range []struct {
		prefix string
		limit  *Range
	}{{"", k.ArgoCD}, {"from ", k.From}, {"Kubernetes ", k.Kubernetes}} {
		if part.limit != nil {
			parts = append(parts, part.prefix+part.limit.source)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "all")
}
