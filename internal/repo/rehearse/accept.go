package rehearse

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Acceptance lets findings pass.
type Acceptance struct {
	// Position is empty for one that --accept gives.
	Position yamlfile.Position `json:"-"`
	// Name is a kind of finding, an app, or APP/KIND.
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// ReadAcceptances joins the names of --accept and the entries of a file, which may be unnamed. Its errors are those of bad usage.
func ReadAcceptances(names []string, file string) (all []Acceptance, err error) {
	for _, name := range names {
		all = append(all, Acceptance{Name: strings.TrimSpace(name), Reason: "named with --accept"})
	}
	if file == "" {
		return all, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, exit.Usagef("--accept-file: %w", err)
	}
	documents, err := yamlfile.Parse(file, data)
	for _, document := range documents {
		var entries []Acceptance
		err = errors.Join(err, yamlfile.Decode(file, document, &entries))
		for _, entry := range entries {
			entry.Name, entry.Reason = strings.TrimSpace(entry.Name), strings.TrimSpace(entry.Reason)
			if err == nil && (entry.Name == "" || entry.Reason == "") {
				err = entry.Position.Errorf("an entry needs both a name and a reason")
			}
			all = append(all, entry)
		}
	}
	if err != nil {
		return nil, exit.Usagef("--accept-file: %w\nwrite each entry like: - {name: shop/prune-hazard, reason: we sync it after the upgrade}", err)
	}
	return all, nil
}

// accept marks what the entries name, and warns of each entry that names nothing.
func accept(r *report.Report, entries []Acceptance) {
	for _, entry := range entries {
		used := entry.mark("", r.Findings)
		for i := range r.Results {
			result := &r.Results[i]
			if entry.mark(result.Scenario, result.Findings) {
				used = true
				if !slices.ContainsFunc(result.Findings, report.Finding.Blocks) {
					result.Verdict, result.Accepted = report.KnownFailure, entry.Reason
				}
			}
			// The label of a set or a folder ends with what it is.
			if name, _, _ := strings.Cut(result.Scenario, " ("); result.HidesApps && slices.Contains([]string{name, result.Scenario}, entry.Name) {
				used, result.Accepted = true, entry.Reason
			}
		}
		if !used {
			r.Warnings = append(r.Warnings, entry.String()+" matches nothing that the upgrade brings; remove it if that is cured")
		}
	}
}

func (a Acceptance) mark(app string, findings []report.Finding) (used bool) {
	for i, finding := range findings {
		if finding.Origin == report.Brought && a.Name != "" && slices.Contains([]string{app, finding.Kind, app + "/" + finding.Kind}, a.Name) {
			findings[i].Accepted, used = a.Reason, true
		}
	}
	return used
}

func (a Acceptance) String() string {
	if a.Position.Line == 0 {
		return "--accept " + a.Name
	}
	return fmt.Sprintf("%s: the entry %s", a.Position, a.Name)
}
