package player

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"

	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// reaping is how long after its connections break the death of a process may become known.
const reaping = 3 * time.Second

// blame replaces the error of a broken connection with the death that caused it, which ends with that process's log.
func (p *Player) blame(ctx context.Context, err error) error {
	_, unanswered := errors.AsType[net.Error](err)
	status, answered := errors.AsType[*apierrors.StatusError](err)
	broken := unanswered || errors.Is(err, io.ErrUnexpectedEOF) || answered && status.Status().Code >= http.StatusInternalServerError
	if !broken || errors.Is(err, errDeadline) {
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
