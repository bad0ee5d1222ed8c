package player

import (
	"context"
	"errors"
	"net/url"
	"time"
)

// reaping is how long after its connections break the death of a process may become known.
const reaping = 3 * time.Second

// blame replaces the error of a broken connection with the death that caused it, which ends with that process's log.
func (p *Player) blame(ctx context.Context, err error) error {
	_, failed := errors.AsType[*Failure](err)
	_, request := errors.AsType[*url.Error](err)
	if err == nil || failed || errors.Is(err, errDeadline) || !request && !outage.MatchString(err.Error()) {
		return err
	}
	select {
	case <-p.argo.Alive().Done():
		return context.Cause(p.argo.Alive())
	case <-time.After(reaping):
	case <-ctx.Done():
	}
	return err
}
