package deployment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// Deploy creates every app that can run here, syncs each, and makes the stand-ins that they turn out to need.
// It returns when all are at rest or looping, and nothing more can be done for those that failed.
func (d *Deployment) Deploy(ctx context.Context) (map[string]State, error) {
	d.locked(d.declareRoots)
	w := d.newWait(Look{})
	w.deploying = true
	// retried holds, for each failed app, how far the deployment had come when it was last tried.
	retried := map[string]int{}
	for {
		if err := w.untilRest(ctx); err != nil {
			return nil, err
		}
		if w.declareLeftovers() {
			continue
		}
		retries, err := w.mend(ctx, retried)
		if err := cmp.Or(err, perform(ctx, retries)); err != nil {
			return nil, err
		}
		if len(retries) > 0 {
			continue
		}
		if again, err := w.renderForNewKinds(ctx); err != nil || !again {
			d.locked(d.leaveOutUncreated)
			return w.states, err
		}
	}
}

// renderForNewKinds has the apps compared again if kinds have been defined since it last did, and syncs
// each that now differs. A chart renders what the cluster has kinds for, and on a real one those were there long before.
func (w *wait) renderForNewKinds(ctx context.Context) (again bool, err error) {
	definitions, err := w.Cluster.Kube.Dynamic.Resource(kube.Definitions).List(ctx, metav1.ListOptions{})
	if err != nil || len(definitions.Items) <= max(w.definitions, len(ownDefinitions)) {
		return false, err
	}
	w.definitions = len(definitions.Items)
	w.locked(func() {
		for v := range w.watched {
			v.disturbances++
		}
	})
	if err := w.untilRest(ctx); err != nil {
		return false, err
	}
	var syncs []action
	w.locked(func() {
		for v := range w.watched {
			if v.live.Status.Sync.Status == argocd.OutOfSync && v.live.Phase() == argocd.Succeeded && !v.looping() {
				syncs = append(syncs, w.sync(v, argocd.SyncRequest{Prune: true}))
			}
		}
	})
	return true, perform(ctx, syncs)
}

func (d *Deployment) declareRoots() {
	for _, name := range globalProjects(d.repository.Settings) {
		d.wantProject(name)
	}
	for _, source := range d.part.apps {
		if source.Parent == nil && source.Set == nil && source.Unrendered == nil {
			d.declare(source)
		}
		if d.part.heldBack[source] == "" {
			d.wantProject(source.Spec.Project)
		}
	}
	for _, source := range d.part.sets {
		// A set reports an error for a project that does not exist.
		for _, project := range source.Projects {
			d.wantProject(project)
		}
		if source.Parent == nil && source.Unrendered == nil {
			d.declareSet(&source.Object.Unstructured, 0)
		}
	}
}

// declareLeftovers deals with what the checkout declares and no parent or set has created here, and tells whether
// there is more to deploy. Our own reading never stands in for what Argo CD failed to render or generate.
func (d *Deployment) declareLeftovers() (found bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	const reason = "created directly, since the Application that declares it is left out or could not be synced"
	for name, source := range d.part.sets {
		if d.sets[name] == nil && source.Unrendered == nil && d.wouldCreate(source.Parent, source.Object) {
			d.declareSet(&source.Object.Unstructured, 0)
			d.standIn(repo.KindApplicationSet, name, reason)
			found = true
		}
	}
	for name, source := range d.part.apps {
		if d.apps[name] == nil && source.Set == nil && source.Unrendered == nil && d.wouldCreate(source.Parent, source.Object) {
			found = true
			if d.declare(source).leftOut == "" {
				d.standIn(repo.KindApplication, name, reason)
			}
		}
	}
	return found
}

// wouldCreate is true if we kept the parent from Argo CD, or if Argo CD itself rendered the object for it.
func (d *Deployment) wouldCreate(parent *repo.App, object *repo.Object) bool {
	if parent == nil || d.apps[parent.Name()] == nil {
		return false
	}
	a := d.apps[parent.Name()]
	return a.leftOut != "" || a.live != nil && slices.ContainsFunc(a.live.Status.Resources, func(resource argocd.Resource) bool { return resource.Ref() == object.Ref() })
}

// leaveOutUncreated gives each app that Argo CD has not created the failure of what declares it.
func (d *Deployment) leaveOutUncreated() {
	for name, source := range d.part.apps {
		if d.apps[name] == nil {
			why := d.whyUncreated(source)
			a := d.addApp(name)
			a.leftOut = cmp.Or(a.leftOut, why)
		}
	}
}

func (d *Deployment) whyUncreated(source *repo.App) string {
	if source.Unrendered != nil {
		return whyUnrendered(source.Unrendered)
	}
	if source.Set != nil {
		if known := d.sets[source.Set.Object.GetName()]; known != nil {
			_, failure := known.failure()
			return fmt.Sprintf("the ApplicationSet %s does not create it: %s", known.name, cmp.Or(known.leftOut, failure, "Argo CD generates no such app"))
		}
	}
	if source.Parent == nil {
		return "nothing here creates it"
	}
	parent := d.apps[source.Parent.Name()]
	if parent == nil || parent.live == nil {
		return d.whyUncreated(source.Parent)
	}
	return fmt.Sprintf("the Application %s does not create it: %s", parent.name, cmp.Or(Explain(parent.live), "Argo CD renders no such app"))
}

// mend provides what the failed apps lack, and returns another try for each that has a new chance.
// Kinds get stubs last, when no app that is still to be tried could bring the real definition.
func (w *wait) mend(ctx context.Context, retried map[string]int) ([]action, error) {
	var provisions []action
	w.locked(func() {
		var blockers []string
		for v := range w.failed {
			messages := v.live.Messages()
			if refusal := guardRefusal(messages); refusal != "" {
				v.leftOut = refusal
				continue
			}
			w.wantNamedIn(messages)
			blockers = append(blockers, neverHealthy(v.live)...)
		}
		provisions = appendAction(w.provisions(), w.overrideHealth(blockers))
	})
	if err := perform(ctx, provisions); err != nil {
		return nil, err
	}
	for _, evenIfPromised := range []bool{false, true} {
		if err := w.stubMissingKinds(ctx, evenIfPromised); err != nil {
			return nil, err
		}
		if retries := w.retries(retried); len(retries) > 0 {
			return retries, nil
		}
	}
	return nil, nil
}

func (w *wait) failed(yield func(*appWait) bool) {
	for v := range w.watched {
		if (v.live.GaveUp() || v.live.Status.Sync.Status == argocd.Unknown) && !yield(v) {
			return
		}
	}
}

// retries measures the deployment by its stand-ins and its synced apps. Both are finite, so retrying ends.
func (w *wait) retries(retried map[string]int) (retries []action) {
	w.mu.Lock()
	defer w.mu.Unlock()
	reached := len(w.standIns)
	for v := range w.watched {
		if slices.ContainsFunc(v.operations, func(operation Operation) bool { return operation.Phase == argocd.Succeeded }) {
			reached++
		}
	}
	for v := range w.failed {
		if strings.Contains(v.stalled, "completion of hook") && !v.skipsHooks {
			w.standIn("hooks", v.name, "synced without them, since one never ends here")
			v.skipsHooks, v.abandoned, retried[v.name] = true, false, -1
		}
		if retried[v.name] == reached || v.live.Busy() || v.abandoned {
			continue
		}
		retried[v.name] = reached
		if v.live.Status.Sync.Status == argocd.Unknown {
			retries = append(retries, w.compare(v, true))
		} else {
			retries = append(retries, w.sync(v, argocd.SyncRequest{}))
		}
	}
	return retries
}
