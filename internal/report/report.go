// Package report holds the saved form of a run and everything that is derived from it.
package report

import (
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/buildinfo"
)

// The header of every report.json.
const (
	APIVersion = "argocd-conformance/v1"
	Kind       = "Report"
)

// Mode names the command that made a report.
type Mode string

// The modes.
const (
	ModeRun      Mode = "run"
	ModeRehearse Mode = "rehearse"
	ModeDiagnose Mode = "diagnose"
)

// Report is the content of report.json.
type Report struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Version is the suite's own.
	Version string `json:"version"`
	Mode    Mode   `json:"mode"`
	// Command repeats the run, quoted for a shell.
	Command   string            `json:"command"`
	Started   time.Time         `json:"started"`
	Seconds   float64           `json:"seconds"`
	Timers    map[string]string `json:"timers"`
	Simulated []string          `json:"simulated"`
	// Environments has one entry for each pair of Argo CD and Kubernetes that started.
	Environments []Environment `json:"environments"`
	// Installations describe each Argo CD that someone else runs, and that the run visited.
	Installations []Installation `json:"installations,omitempty"`
	// CatalogueSize is how many variants are built in, so that a part of them is not taken for the whole.
	CatalogueSize int    `json:"catalogueSize,omitempty"`
	Shard         *Shard `json:"shard,omitempty"`
	Interrupted   bool   `json:"interrupted,omitempty"`
	// Incomplete says what is missing from a merged report, or what a guest could not remove.
	Incomplete []string `json:"incomplete,omitempty"`
	// KnownIgnored is true where every failure counted as unexpected and every pass as ok.
	KnownIgnored bool `json:"knownIgnored,omitempty"`
	// Baseline is set if the run was compared with earlier ones.
	Baseline *Baseline `json:"baseline,omitempty"`
	// Seed is what shuffled the order, if anything did.
	Seed uint64 `json:"seed,omitempty"`
	// StandIns lists what rehearse or diagnose put in place of things that the repository needs.
	StandIns []StandIn `json:"standIns,omitempty"`
	// MinCoverage is the share of the Applications, in percent, below which a rehearsal is incomplete.
	MinCoverage float64 `json:"minCoverage,omitempty"`
	// Findings are those of a rehearsal that belong to no one app, such as a setting that the new release removes.
	Findings []Finding `json:"findings,omitempty"`
	// Patch is the path, from the report's folder, of all the patches of a diagnosis in one.
	Patch string `json:"patch,omitempty"`
	// Warnings are problems that belong to no one result, such as a file that does not parse.
	Warnings []string `json:"warnings,omitempty"`
	// Features are those that the run's variants name, and all of the inventory if it played the whole catalogue.
	Features []Feature `json:"features,omitempty"`
	Results  []Result  `json:"results"`

	// Dir is the folder that the report was loaded from or last written to. Artifacts are relative to it.
	Dir string `json:"-"`
}

// FileName is the name of the report in its folder.
const FileName = "report.json"

// New starts a report now.
func New(mode Mode, command string) *Report {
	return &Report{
		APIVersion:   APIVersion,
		Kind:         Kind,
		Version:      buildinfo.Version(),
		Mode:         mode,
		Command:      command,
		Started:      time.Now().UTC().Truncate(time.Millisecond),
		Timers:       map[string]string{},
		Simulated:    []string{},
		Environments: []Environment{},
		Results:      []Result{},
	}
}

// Environment is read from what really ran.
type Environment struct {
	ArgoCD     string `json:"argocd"`
	Kubernetes string `json:"kubernetes"`
	Backend    string `json:"backend"`
	Install    string `json:"install"`
	Helm       string `json:"helm,omitempty"`
	Kustomize  string `json:"kustomize,omitempty"`
	// Build says whose binary of Argo CD the local backend ran: "upstream" or "conda-forge". It is empty for the user's own.
	Build string `json:"build,omitempty"`
	// CRDs says where Argo CD's CRDs and default settings came from.
	CRDs string `json:"crds,omitempty"`
}

// The values of Environment.CRDs.
const (
	OwnCRDs     = "release"
	StandInCRDs = "stand-in"
)

// Installation is what a report may publish of an Argo CD that someone else runs.
type Installation struct {
	// ArgoCD is the release by which it was judged, and Reported what its server said of itself.
	ArgoCD   string `json:"argocd"`
	Reported string `json:"reported,omitempty"`
	// Kubernetes keeps what a provider appends to the version.
	Kubernetes string `json:"kubernetes"`
	// Settings are those that bear on sync and differ from the release's own.
	Settings []Setting `json:"settings,omitempty"`
}

// Setting is one key of one of Argo CD's ConfigMaps.
type Setting struct {
	In    string `json:"in"`
	Key   string `json:"key"`
	Value string `json:"value"`
}

// The values of a Setting that stand for others.
const (
	Unset    = "(not set)"
	NotShown = "(set, not shown)"
)

// Shard says which part of a split run a report holds.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
	// Plan is a digest of the whole run's work, and the same in all of its parts.
	Plan string `json:"plan"`
}

// StandIn is one thing that was made up so that a user's app could sync.
type StandIn struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}
