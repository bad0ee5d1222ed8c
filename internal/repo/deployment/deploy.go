package deployment

import (
	"cmp"
	"context"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// Deploy creates every app that can run here, syncs each, and makes the stand-ins that they turn out to need.
// It returns when all are at rest or looping, and nothing more can be done for those that failed.
func (s *Deployment) Deploy(ctx context.Context) (map[string]State, error) {
	s.locked(s.declareRoots)
	w := s.newWait(Look{})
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
		if err == nil && len(retries) == 0 {
			return w.states, nil
		}
		if err := cmp.Or(err, perform(ctx, retries)); err != nil {
			return nil, err
		}
	}
}

func (s *Deployment) declareRoots() {
	for _, source := range s.index.apps {
		if source.Parent == nil && source.Set == nil {
			s.declare(source)
		}
		// A set generates nothing for a project that does not exist.
		if s.index.heldBack[source] == "" || source.Set != nil {
			s.wantProject(source.Spec.Project)
		}
	}
	for _, source := range s.repository.AppSets {
		if source.Parent == nil {
			s.declareSet(&source.Object.Unstructured, 0)
		}
	}
}

// declareLeftovers takes from the checkout what no parent or set has created here, and tells whether there was any.
func (s *Deployment) declareLeftovers() (found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	const reason = "created directly, since what declares it did not create it here"
	for _, source := range s.repository.AppSets {
		if name := source.Object.GetName(); s.sets[name] == nil {
			s.declareSet(&source.Object.Unstructured, 0)
			s.standIn("ApplicationSet", name, reason)
			found = true
		}
	}
	if found {
		return true
	}
	for name, source := range s.index.apps {
		if s.apps[name] == nil {
			if found = true; s.declare(source).leftOut == "" {
				s.standIn("Application", name, reason)
			}
		}
	}
	return found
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
			blockers = append(blockers, neverHealthy(v.app)...)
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
		if retried[v.name] == reached || v.live.Busy() || v.abandoned {
			continue
		}
		retried[v.name] = reached
		if v.live.Status.Sync.Status == argocd.Unknown {
			retries = append(retries, w.compare(v, true))
		} else {
			retries = append(retries, w.sync(v))
		}
	}
	return retries
}
