package explore

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/shrink"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
)

// The folders under Out.
const (
	FindingsFolder    = "findings"
	unconfirmedFolder = "unconfirmed"
)

// wanted says in a sentence what each check asks for.
var wanted = map[string]string{
	installed: "The app is Synced after its first sync.",
	synced:    "The app is Synced after the commit.",
	quiet:     "An app that is Synced stays so, and starts no more syncs.",
	deployed:  "An app that says Synced has what a fresh deployment of its commit gives.",
	gone:      "Deleting the app leaves nothing.",
}

// finish shrinks a finding, replays it on a new cluster, and saves it. If the run ends first, it is saved as it last failed.
func (s *search) finish(ctx context.Context, traced suspect, f *Finding) {
	small := s.withFewestFields(ctx, traced)
	small.lastStep = small.failedAt()
	pool, e := s.poolOf(small), small.edits[0]
	whole := withDefinitions(small.scenario(), e.Definition)
	// The check is narrowed to the field that went wrong, which only the live object tells.
	short := withDefinitions(s.play(ctx, pool, small.trial).narrowed(small.scenario()), e.smallDefinition())
	for _, candidate := range []scenario.Scenario{short, whole} {
		candidate.Name, candidate.Summary = f.Name, wanted[small.lastStep]
		replayed := played{small.trial, small.edits, playWritten(ctx, candidate, pool.Replay)}
		if replayed.outcome(0).symptom == small.outcomes[small.failing()].symptom {
			s.save(f, candidate, &replayed.Ending, pool)
			return
		}
	}
	if ctx.Err() != nil {
		whole.Name, whole.Summary = f.Name, wanted[small.lastStep]
		s.save(f, whole, nil, pool)
		return
	}
	s.record(func(r *Result) {
		r.Findings = slices.DeleteFunc(r.Findings, func(other *Finding) bool { return other == f })
		s.causes = slices.DeleteFunc(s.causes, func(c *cause) bool { return c.finding == f })
	})
	s.doubt(small.trial, small.outcomes[small.failing()].title+"; however, not on a new cluster")
}

// narrowed makes the last check of a scenario speak of one field, or of no object if none was wrong.
func (p played) narrowed(s scenario.Scenario) scenario.Scenario {
	if p.Step != deployed || p.Failure == nil {
		return s
	}
	e, check := p.edits[0], s.Steps[len(s.Steps)-1].Conditions()
	s.Steps = slices.DeleteFunc(s.Steps, func(step scenario.Step) bool { return step.Name == quiet })
	s.Steps[len(s.Steps)-1].Consistently.Comparisons = nil
	live := e.expected.Of(p.live(e.After))
	wrong := fieldpath.Differences(e.expected.Fresh, live)
	if len(wrong) == 0 || p.live(e.After) == nil {
		check.Resources[0].Path, check.Resources[0].Equals = nil, nil
		return s
	}
	field, value := wrong[0].String(), wrong[0].Get(e.expected.Fresh)
	// A list is counted, since its items have defaults that differ between versions of Kubernetes.
	whole := fieldpath.Changes(e.expected.Fresh, live)[0]
	list, isList := whole.Get(e.expected.Fresh).([]any)
	if liveList, _ := whole.Get(live).([]any); isList && len(list) != len(liveList) {
		field, value = whole.String()+" | length", len(list)
	}
	condition := &check.Resources[0]
	condition.Path, condition.Equals, condition.Absent = expression(field), &value, value == nil
	if condition.Absent {
		condition.Equals = nil
	}
	return s
}

// save writes a finding's scenario, and with its replay the text for a bug report.
func (s *search) save(f *Finding, written scenario.Scenario, replayed *run.Ending, pool *run.Pool) {
	file := path.Join(FindingsFolder, f.Name+".yaml")
	text, err := scaffold.Compact(written, f.Title+".")
	if err == nil {
		err = render.WriteFile(filepath.Join(s.Out, file), text)
	}
	if err == nil && replayed != nil {
		err = render.WriteFile(filepath.Join(s.Out, FindingsFolder, f.Name+".md"), shrink.BugReport(f.Title, text, replayed.Result, pool.Cluster().Simulated()))
	}
	s.record(func(*Result) {
		f.File, f.Unfinished = file, replayed == nil
		s.unsaved = errors.Join(s.unsaved, err)
	})
	s.Progress("saved " + filepath.Join(s.Out, file))
}

// mostDoubtsSaved bounds the files of a run in which much goes wrong.
const mostDoubtsSaved = 100

// doubt keeps a trial of one edit that gave no finding, and no pass either.
func (s *search) doubt(t trial, why string) {
	e := t.edits[0]
	s.record(func(r *Result) {
		doubt := Doubt{Edit: describe(e.Edit), Setup: t.setup.String(), Why: why}
		if len(r.Unconfirmed) < mostDoubtsSaved {
			written := withDefinitions(t.scenario(), e.Definition)
			written.Name = fmt.Sprint("unconfirmed-", len(r.Unconfirmed)+1)
			doubt.File = path.Join(unconfirmedFolder, written.Name+".yaml")
			text, err := scaffold.Compact(written, "")
			s.unsaved = errors.Join(s.unsaved, err, render.WriteFile(filepath.Join(s.Out, doubt.File), text))
		}
		r.Unconfirmed = append(r.Unconfirmed, doubt)
	})
}

// describe names a user's own object, and of any other only the kind.
func describe(e edit.Edit) string {
	if e.App == "" {
		return fmt.Sprintf("%s: %s", e.Kind(), e)
	}
	return fmt.Sprintf("%s/%s of %s: %s", e.Kind(), scenario.RefTo(e.Object).Name, e.App, e)
}

func (f *Finding) add(failed suspect) {
	e := failed.edits[0].Edit
	if failed.failedAt() == installed {
		e.Verb = edit.Install
	}
	f.Failures++
	f.Edits = lists.Sorted(f.Edits, []string{describe(e)})
}
