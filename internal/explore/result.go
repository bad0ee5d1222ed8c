package explore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Result is what an exploration found, and how far it came.
type Result struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Command repeats the run.
	Command     string  `json:"command"`
	Seed        uint64  `json:"seed"`
	ArgoCD      string  `json:"argocd"`
	Against     string  `json:"against,omitempty"`
	Kubernetes  string  `json:"kubernetes"`
	Seconds     float64 `json:"seconds"`
	Interrupted bool    `json:"interrupted,omitempty"`

	// Edits counts those that the player judged, and Refused those that plain apply refuses, which were not played.
	Edits       int        `json:"edits"`
	Refused     int        `json:"refused"`
	Findings    []*Finding `json:"findings"`
	Unconfirmed []Doubt    `json:"unconfirmed,omitempty"`
	// NotDeployed are the edits that plain apply takes but does not deploy. Argo CD is not blamed for them.
	NotDeployed []string `json:"notDeployed,omitempty"`
	Kinds       []*Reach `json:"kinds"`
	LeftOut     []string `json:"leftOut,omitempty"`
	Batches     []Batch  `json:"batches"`
	Warnings    []string `json:"warnings,omitempty"`
}

// Finding is one cause of failures.
type Finding struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// ArgoCD is the release on which it fails. NotOn is the other release, if that ends differently.
	ArgoCD string `json:"argocd"`
	NotOn  string `json:"notOn,omitempty"`
	// Known names the catalogue's scenarios that expect it.
	Known []string `json:"known,omitempty"`
	// File is its scenario, relative to the result's folder. A known finding has none, unless known outcomes are ignored.
	File string `json:"file,omitempty"`
	// Unfinished is true if the run ended before it was shrunk and replayed on a new cluster.
	Unfinished bool `json:"unfinished,omitempty"`
	// Failures counts the edits that showed it, and Edits describes them.
	Failures int      `json:"failures"`
	Edits    []string `json:"edits"`
}

// Doubt is an edit that neither passed nor gave a finding.
type Doubt struct {
	Edit  string `json:"edit"`
	Setup string `json:"setup"`
	Why   string `json:"why"`
	File  string `json:"file,omitempty"`
}

// Reach says how much of a kind was edited.
type Reach struct {
	Kind  string `json:"kind"`
	Edits int    `json:"edits"`
	// Fields are those that were edited, out of so many in the schema.
	Fields []string `json:"fields"`
	OutOf  int      `json:"outOf"`
}

// Batch is some edits that shared an app. Its digest changes with any of them.
type Batch struct {
	Number int    `json:"number"`
	Setup  string `json:"setup"`
	Edits  int    `json:"edits"`
	Digest string `json:"digest"`
}

func newResult(o Options) Result {
	r := Result{
		APIVersion: scenario.APIVersion, Kind: "Exploration", Findings: []*Finding{},
		Command: o.Command, Seed: o.Seed, ArgoCD: o.Releases[0].String(), Kubernetes: o.Kubernetes[0],
	}
	if len(o.Releases) > 1 {
		r.Against = o.Releases[1].String()
	}
	return r
}

func (r *Result) reach(subject *edit.Subject) *Reach {
	if i := slices.IndexFunc(r.Kinds, func(kind *Reach) bool { return kind.Kind == subject.Kind() }); i >= 0 {
		return r.Kinds[i]
	}
	r.Kinds = append(r.Kinds, &Reach{Kind: subject.Kind(), Fields: []string{}, OutOf: subject.Fields()})
	return r.Kinds[len(r.Kinds)-1]
}

func (r *Result) sort() {
	slices.SortFunc(r.Findings, func(a, b *Finding) int {
		return cmp.Or(min(len(a.Known), 1)-min(len(b.Known), 1), cmp.Compare(a.Name, b.Name))
	})
	slices.SortFunc(r.Kinds, func(a, b *Reach) int { return cmp.Compare(a.Kind, b.Kind) })
	slices.SortFunc(r.Batches, func(a, b Batch) int { return a.Number - b.Number })
}

func (r *Result) counts() string {
	known := len(lists.Where(r.Findings, func(f *Finding) bool { return len(f.Known) > 0 }))
	return fmt.Sprintf("%s judged; %d new and %d known findings; %d unconfirmed", page.Count(r.Edits, "edit"), len(r.Findings)-known, known, len(r.Unconfirmed))
}

// ExitCode is never OK for a run that judged nothing.
func (r *Result) ExitCode() exit.Code {
	switch {
	case slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.File != "" }):
		return exit.Unexpected
	case r.Edits == 0:
		return exit.Harness
	}
	return exit.OK
}

func (f *Finding) headline() string {
	if len(f.Known) > 0 {
		return "known: " + f.Name
	}
	return "new: " + f.Name
}
