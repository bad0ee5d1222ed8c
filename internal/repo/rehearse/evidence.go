package rehearse

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// evidence is what is saved of an app with findings. It holds no object and no log, since either can repeat a Secret.
type evidence struct {
	Control  *phaseEvidence `json:"control,omitempty"`
	Upgrade  *phaseEvidence `json:"upgrade"`
	Symptoms []string       `json:"symptoms"`
}

type phaseEvidence struct {
	Sync       string                 `json:"sync"`
	Health     string                 `json:"health"`
	ComparedAt string                 `json:"comparedAt"`
	Errors     string                 `json:"errors,omitempty"`
	Operations []deployment.Operation `json:"operations"`
	Diff       []argocd.FieldDiff     `json:"diff,omitempty"`
	Rendering  []renderingChange      `json:"renderingChanges,omitempty"`
}

type renderingChange struct {
	Resource string `json:"resource"`
	Path     string `json:"path"`
	Before   string `json:"before,omitempty"`
	After    string `json:"after,omitempty"`
}

func (r *rehearsal) saveEvidence(result *report.Result, h history, sorted map[report.Origin][]symptom) error {
	saved := evidence{Control: r.phaseEvidence(h.baseline, h.control), Upgrade: r.phaseEvidence(h.control, h.upgraded)}
	for origin, symptoms := range sorted {
		for _, s := range symptoms {
			saved.Symptoms = append(saved.Symptoms, redact.Message(string(origin)+" "+string(s.kind)+": "+s.String()))
		}
	}
	saved.Symptoms = lists.Sorted(saved.Symptoms)
	redact.Fields(&saved)
	encoded, err := json.MarshalIndent(saved, "", "  ")
	if err != nil {
		return err
	}
	return deployment.SaveEvidence(r.Out, result, "rehearsal.json", append(encoded, '\n'))
}

func (r *rehearsal) phaseEvidence(before, after *observation) *phaseEvidence {
	if after == nil {
		return nil
	}
	status := after.Application.Status
	saved := &phaseEvidence{
		Sync: status.Sync.Status, Health: status.Health.Status, ComparedAt: status.ReconciledAt,
		Errors: after.trouble, Operations: append([]deployment.Operation{}, after.Operations...), Diff: after.diff,
	}
	if before == nil || before.unknown() || after.unknown() {
		return saved
	}
	for _, change := range deployment.RedactDiff(renderingChanges(before, after, r.trackingLabel()), slices.Concat(before.secrets, after.secrets)) {
		saved.Rendering = append(saved.Rendering, renderingChange{change.Resource, change.Path, change.Live, change.Desired})
	}
	slices.SortFunc(saved.Rendering, func(a, b renderingChange) int { return cmp.Compare(a.Resource+a.Path, b.Resource+b.Path) })
	return saved
}
