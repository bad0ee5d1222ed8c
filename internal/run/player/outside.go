package player

import (
	"context"

	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

// Resume is for a caller that may have changed the cluster by itself. It counts as an action:
// the checks that follow are about the cluster as it is now, and Argo CD must be shown to have seen that.
func (p *Player) Resume(ctx context.Context) error {
	if err := p.bounded(ctx, p.Deadline, p.catchUp); err != nil {
		return err
	}
	p.acted = p.recorder.Mark(timeline.Mark{Kind: timeline.Changed})
	p.reached = p.acted
	return nil
}

// Stop ends the recording and cleans nothing up, for a cluster that is going away.
func (p *Player) Stop() { p.recorder.Stop() }
