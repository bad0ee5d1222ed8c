package diagnose

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

const (
	proved       = "it goes quiet, a live edit is caught, and commits that add, change and remove a field deploy"
	proofInPlace = "it holds on a copy, but not in the whole app"
)

// remedy is what has been chosen for an app so far. Each fault is cured on top of it, so one patch cures them all.
type remedy struct {
	fixes    []report.Fix
	appEdits []repo.Edit
	// objectEdits is keyed by a subject's desired object.
	objectEdits map[*repo.Object][]repo.Edit
	// changes are those of the edits that could be written into the user's files, as patch.
	changes []repo.Change
	patch   *repo.Patch
	// proofs holds, for each fault that is cured, the scenario that showed it.
	proofs [][]byte
}

// attempt is the trial of a candidate, and how it fared.
type attempt struct {
	trial
	failed *disproof
	// changes and patch include the remedy's. Without a patch, unwritten says why there is none.
	changes   []repo.Change
	patch     *repo.Patch
	unwritten error
}

func (c *appCase) cure(ctx context.Context, f fault) error {
	if !f.recurs() {
		return nil
	}
	current := *f.subject
	current.desired = edited(f.desired, c.objectEdits[f.desired])
	application := edited(c.application, c.appEdits)
	if len(c.appEdits)+len(c.objectEdits[f.desired]) > 0 {
		again := &trial{subject: &current, application: application}
		failed, err := c.try(ctx, again)
		if err != nil {
			return err
		}
		if failed == nil {
			c.proofs = append(c.proofs, again.scenario)
			return nil
		}
		if f.masked {
			f.masked, f.control, f.fields = false, failed, again.fields
			c.noteFault(f)
		}
	}
	if f.masked {
		return nil
	}
	attempts, err := c.tryAll(ctx, &current, application)
	if err != nil {
		return err
	}
	chosen, err := c.choose(ctx, f, attempts)
	if err != nil {
		return err
	}
	c.record(f, attempts, chosen)
	return nil
}

func (c *appCase) tryAll(ctx context.Context, s *subject, application *repo.Object) ([]*attempt, error) {
	candidates := candidatesFor(s, application, c.Repository.DiffsServerSide(application, c.Release.Version))
	c.Progress(fmt.Sprintf("%s: %s of %s; trying %s", c.Name, s.kind(), s.desired.Ref(), page.Count(len(candidates), "candidate")))
	attempts := make([]*attempt, len(candidates))
	group, ctx := errgroup.WithContext(ctx)
	for i, one := range candidates {
		attempts[i] = &attempt{trial: trial{subject: s, application: application, fix: one}}
		group.Go(func() (err error) {
			attempts[i].failed, err = c.try(ctx, &attempts[i].trial)
			return err
		})
	}
	return attempts, group.Wait()
}

// choose returns the narrowest attempt that holds, can be written as a patch, and then works in the user's own app.
// Failing that, it is the narrowest that holds and cannot be written, or nil.
func (c *appCase) choose(ctx context.Context, f fault, attempts []*attempt) (*attempt, error) {
	var fallback *attempt
	for _, a := range attempts {
		if a.failed != nil {
			continue
		}
		a.unwritten = c.write(ctx, f, a)
		if a.unwritten != nil {
			if fallback == nil {
				fallback = a
			}
			continue
		}
		var err error
		if a.failed, err = c.confirm(ctx, f, a); err != nil || a.failed == nil {
			return a, err
		}
	}
	return fallback, context.Cause(ctx)
}

func (c *appCase) write(ctx context.Context, f fault, a *attempt) (err error) {
	if c.Source == nil {
		return errors.New("only Argo CD itself finds this Application")
	}
	a.changes = slices.Clone(c.changes)
	for _, edit := range a.fix.app {
		a.changes = append(a.changes, repo.Change{App: c.Source, Edit: edit})
	}
	written := slices.IndexFunc(c.Source.Objects, func(object *repo.Object) bool {
		return object.Ref() == f.desired.Ref() && object.Group() == f.desired.Group() &&
			(f.desired.GetNamespace() == "" || c.Source.NamespaceOf(object) == f.desired.GetNamespace())
	})
	for _, edit := range a.fix.object {
		if written < 0 {
			return fmt.Errorf("only Argo CD itself renders %s", f.desired.Ref())
		}
		a.changes = append(a.changes, repo.Change{App: c.Source, Object: c.Source.Objects[written], Edit: edit})
	}
	a.patch, err = c.Repository.Patch(ctx, a.changes)
	return err
}

// confirm deploys the user's own app from the patched files. The subject must be Synced there, and nothing worse.
func (c *appCase) confirm(ctx context.Context, f fault, a *attempt) (*disproof, error) {
	edits := slices.Concat(c.appEdits, a.fix.app)
	change := deployment.Change{Files: map[*repo.Checkout]map[string][]byte{}, Application: func(app *unstructured.Unstructured) {
		for _, edit := range edits {
			edit.Apply(app.Object)
		}
	}}
	for at, data := range a.patch.Files {
		if at.Checkout == nil {
			continue
		}
		if change.Files[at.Checkout] == nil {
			change.Files[at.Checkout] = map[string][]byte{}
		}
		change.Files[at.Checkout][at.Path] = data
	}
	if err := c.deployment.Edit(ctx, c.Name, change); err != nil {
		return nil, err
	}
	live, err := c.settle(ctx)
	if err != nil {
		return nil, err
	}
	if live.Status.Sync.Status == argocd.Unknown || live.GaveUp() && !c.state.Application.GaveUp() {
		return &disproof{proofInPlace, deployment.Explain(live)}, nil
	}
	differedBefore := append(syncedFor(c.state), lists.Map(c.state.Application.OutOfSync(), argocd.Resource.Ref)...)
	for _, resource := range live.OutOfSync() {
		if isResource(f.desired, resource) || !slices.Contains(differedBefore, resource.Ref()) {
			return &disproof{proofInPlace, resource.Ref() + " is OutOfSync"}, nil
		}
	}
	return nil, nil
}

// settle also starts the sync that a person would.
func (c *appCase) settle(ctx context.Context) (*argocd.Application, error) {
	states, err := c.deployment.Settle(ctx, deployment.Look{Apps: []string{c.Name}})
	if state := states[c.Name]; state.Application != nil && !state.Looping && state.Application.Status.Sync.Status == argocd.OutOfSync {
		states, err = c.deployment.Sync(ctx, argocd.SyncRequest{}, c.Name)
	}
	if err == nil && states[c.Name].Application == nil {
		err = errors.New("the deployment no longer runs it")
	}
	return states[c.Name].Application, err
}

// record lists the chosen attempt last, with the one patch for all that has been chosen.
func (c *appCase) record(f fault, attempts []*attempt, chosen *attempt) {
	for _, a := range attempts {
		fix := report.Fix{Name: a.fix.name, Holds: a.failed == nil, Reason: "for " + f.desired.Ref() + ", " + a.fix.what}
		switch {
		case a == chosen:
			continue
		case a.failed != nil:
			fix.Reason += "; but " + c.tell(a.failed)
		case a.unwritten != nil:
			fix.Reason += "; it holds too, but has no patch: " + redact.Message(a.unwritten.Error())
		default:
			fix.Reason += "; it holds too, but is wider"
		}
		c.fixes = append(c.fixes, fix)
	}
	if chosen != nil {
		c.adopt(f, chosen)
	}
}

func (c *appCase) adopt(f fault, a *attempt) {
	if c.objectEdits == nil {
		c.objectEdits = map[*repo.Object][]repo.Edit{}
	}
	c.appEdits, c.objectEdits[f.desired] = append(c.appEdits, a.fix.app...), append(c.objectEdits[f.desired], a.fix.object...)
	c.proofs = append(c.proofs, a.scenario)
	sentences := []string{fmt.Sprintf("for %s, %s. This is the narrowest that holds: %s.", f.desired.Ref(), a.fix.what, proved), a.fix.caveat}
	fix := report.Fix{Name: a.fix.name, Holds: true}
	if a.unwritten != nil {
		sentences = append(sentences, "There is no patch: "+redact.Message(a.unwritten.Error())+".")
	} else {
		for i := range c.fixes {
			c.fixes[i].Patch = ""
		}
		c.changes, c.patch, fix.Patch = a.changes, a.patch, a.patch.Diff
		sentences = append(sentences, c.howToApply(a.patch)...)
	}
	fix.Reason = strings.Join(slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" }), " ")
	c.fixes = append(c.fixes, fix)
}

// howToApply says only what 'git apply' at the top of the checkout would not do.
func (c *appCase) howToApply(patch *repo.Patch) (sentences []string) {
	for at := range patch.Files {
		if at.Checkout != c.Repository.Checkouts[0] {
			sentences = append(sentences, fmt.Sprintf("The file %s is outside %s.", at.File(), c.Repository.Options.Dir))
		}
	}
	slices.Sort(sentences)
	if patch.Bare {
		sentences = append(sentences, "Apply the patch with --unidiff-zero: the lines around it hold a Secret's value, and are left out.")
	}
	if c.Source.Set != nil && slices.ContainsFunc(c.changes, func(change repo.Change) bool { return change.Object == nil }) {
		sentences = append(sentences, "It changes every app of "+c.Source.Set.Object.Ref()+".")
	}
	return sentences
}
