package report

import "github.com/argocd-conformance/argocd-conformance/internal/argocd"

// Outcome is what happened.
type Outcome string

// The outcomes.
const (
	Pass    Outcome = "pass"
	Fail    Outcome = "fail"
	Error   Outcome = "error"
	Skipped Outcome = "skipped"
	NotRun  Outcome = "not-run"
)

// Verdict says whether an outcome was the expected one.
type Verdict string

// The verdicts. An error, a skip and a result that was not run are all inconclusive.
const (
	OK                Verdict = "ok"
	KnownFailure      Verdict = "known-failure"
	UnexpectedFailure Verdict = "unexpected-failure"
	UnexpectedPass    Verdict = "unexpected-pass"
	Flaky             Verdict = "flaky"
	Inconclusive      Verdict = "inconclusive"
)

// Result is what happened to one variant, or one Application, on one Argo CD and one Kubernetes.
type Result struct {
	Scenario string `json:"scenario"`
	// Summary is the wanted behaviour in one sentence.
	Summary string   `json:"summary,omitempty"`
	Links   []string `json:"links,omitempty"`
	// Digest identifies what was played: the steps, the Application, the settings and the files committed.
	Digest string `json:"digest,omitempty"`
	// BuiltIn is true of a variant that is just as the catalogue has it.
	BuiltIn bool `json:"builtIn,omitempty"`
	// Features are those that the variant tests or, if it is their Control, shows to be off by default.
	Features []string `json:"features,omitempty"`
	Control  bool     `json:"control,omitempty"`
	// Absent are those of Features that the release does not have, for which the variant was skipped.
	Absent []string `json:"absent,omitempty"`

	ArgoCD     string `json:"argocd"`
	From       string `json:"from,omitempty"`
	Kubernetes string `json:"kubernetes"`
	Backend    string `json:"backend"`
	// Binary is the path of the user's own argocd, where one ran.
	Binary string `json:"binary,omitempty"`
	// Timers is the profile, "fast", "stock" or "installed". A merged report can hold several.
	Timers string `json:"timers,omitempty"`
	// Install is set by a merge of runs that installed Argo CD in different ways.
	Install string `json:"install,omitempty"`
	// Unmeasured marks a release that was judged by version ranges alone.
	Unmeasured bool `json:"unmeasured,omitempty"`

	Outcome Outcome `json:"outcome"`
	Verdict Verdict `json:"verdict"`
	Step    string  `json:"step,omitempty"`
	// Message is one whole explanation, with the values seen. Wanted and Seen repeat its parts.
	Message string  `json:"message,omitempty"`
	Wanted  string  `json:"wanted,omitempty"`
	Seen    string  `json:"seen,omitempty"`
	Seconds float64 `json:"seconds"`
	// Matching states an unexpected failure as the `matching` of a known entry, in JSON, where that can be done.
	Matching string `json:"matching,omitempty"`
	// Command repeats this result alone, quoted for a shell.
	Command string `json:"command,omitempty"`
	// Artifacts are paths of evidence, with slashes, relative to the report's folder.
	Artifacts []string `json:"artifacts,omitempty"`

	// Known is the entry that applied to this release, whether or not it came true.
	Known *Known `json:"known,omitempty"`
	// Before is the counterpart in the baseline. Only a change and a surprise keep theirs.
	Before *Before `json:"before,omitempty"`
	// Runs holds each outcome of a repeated variant.
	Runs  []Outcome    `json:"runs,omitempty"`
	Steps []StepRecord `json:"steps,omitempty"`
	Plot  *Plot        `json:"plot,omitempty"`
	// Diff is the controller's own, as it stood at the end.
	Diff []argocd.FieldDiff `json:"diff,omitempty"`

	// HidesApps marks a parent, a set or a folder that was not judged, and whose Applications are not known.
	HidesApps bool `json:"hidesApps,omitempty"`
	// Accepted is the user's reason to let that pass, or all that the upgrade brings to the app.
	Accepted string `json:"accepted,omitempty"`

	Findings []Finding `json:"findings,omitempty"`
	Fixes    []Fix     `json:"fixes,omitempty"`
}

// Known describes an expected failure.
type Known struct {
	// Cause is "defect", "pitfall" or "change".
	Cause   string `json:"cause"`
	FailsAt string `json:"failsAt"`
	// ArgoCD is the entry's range of releases. Read is true if a bound of it rests on reading, and not on runs.
	ArgoCD string `json:"argocd,omitempty"`
	Read   bool   `json:"read,omitempty"`
	// Sometimes is true of a race in Argo CD, where a pass is expected too.
	Sometimes bool `json:"sometimes,omitempty"`
	// Symptom says in one plain sentence what goes wrong.
	Symptom string `json:"symptom,omitempty"`
	Advice  string `json:"advice,omitempty"`
	Link    string `json:"link,omitempty"`
}

// StepRecord is what happened in one step. Times are seconds from the result's start.
type StepRecord struct {
	Name    string  `json:"name"`
	Verb    string  `json:"verb"`
	Detail  string  `json:"detail,omitempty"`
	Outcome Outcome `json:"outcome"`
	Start   float64 `json:"start"`
	End     float64 `json:"end"`
}

// Plot is the part of the timeline that is drawn. Times are seconds from the result's start,
// and a value holds until the next point.
type Plot struct {
	Seconds    float64         `json:"seconds"`
	Replicas   []ReplicaSeries `json:"replicas,omitempty"`
	Sync       []StatusPoint   `json:"sync,omitempty"`
	Health     []StatusPoint   `json:"health,omitempty"`
	Operations []OperationSpan `json:"operations,omitempty"`
	Marks      []Mark          `json:"marks,omitempty"`
}

// ReplicaSeries follows spec.replicas of one workload.
type ReplicaSeries struct {
	Ref    string         `json:"ref"`
	Points []ReplicaPoint `json:"points"`
}

// ReplicaPoint is a change of a replica count.
type ReplicaPoint struct {
	At       float64 `json:"at"`
	Replicas int64   `json:"replicas"`
}

// StatusPoint is a change of sync or health status.
type StatusPoint struct {
	At     float64 `json:"at"`
	Status string  `json:"status"`
}

// OperationSpan is one sync operation with the last phase seen.
type OperationSpan struct {
	Start    float64 `json:"start"`
	End      float64 `json:"end"`
	Phase    string  `json:"phase"`
	SelfHeal bool    `json:"selfHeal,omitempty"`
}

// Mark is an action of the harness. Kind is its verb, such as "commit" or "upgrade".
type Mark struct {
	At    float64 `json:"at"`
	Kind  string  `json:"kind"`
	Label string  `json:"label"`
}

// Origin says how a finding relates to an upgrade.
type Origin string

// The origins. Diagnose finds only existing faults.
const (
	Brought  Origin = "upgrade"
	Existing Origin = "existing"
	Cured    Origin = "cured"
	// Assumed is what the upgrade brings under default settings, where the user's own are not known. It fails nothing.
	Assumed Origin = "assumed"
)

// Finding is one fault of a user's Application.
type Finding struct {
	// Kind is a short fixed name, such as "prune-hazard".
	Kind    string `json:"kind"`
	Origin  Origin `json:"origin"`
	Message string `json:"message"`
	// Summary and Detail are the message in two parts: what all apps with the finding share, and this app's own.
	Summary string `json:"summary,omitempty"`
	Detail  string `json:"detail,omitempty"`
	Advice  string `json:"advice,omitempty"`
	// Accepted is the user's reason to let it pass.
	Accepted string `json:"accepted,omitempty"`
}

// Fix is one candidate that diagnose tried.
type Fix struct {
	Name  string `json:"name"`
	Holds bool   `json:"holds"`
	// Reason says which proof failed, or what was proved.
	Reason string `json:"reason"`
	// Patch is a unified diff against the user's files, given for a fix that holds.
	Patch string `json:"patch,omitempty"`
}
