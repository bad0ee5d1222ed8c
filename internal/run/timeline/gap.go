package timeline

import (
	"fmt"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// longestGap is far beyond the writes that a busy cluster takes while a watch is opened again.
const longestGap = 10_000

// fillGap records what a watch that began at some version has missed, and returns the version to go on from.
// The server's storage outlasts its watches, so it reads the objects as they were after each write to the cluster.
func (r *Recorder) fillGap(scope Scope, began string) (string, error) {
	list, err := scope.Objects.List(r.ctx, scope.options(""))
	if err != nil {
		return "", err
	}
	now, err := kube.ParseVersion(list.GetResourceVersion())
	if err != nil {
		return "", err
	}
	from, _ := kube.ParseVersion(began)
	from = max(from, r.link(scope.Key).whole)
	for key, version := range r.existing(scope) {
		// One object that is still at the version last seen has missed nothing.
		if key == scope.Key && len(list.Items) == 1 && list.Items[0].GetResourceVersion() == strconv.FormatUint(version, 10) {
			return list.GetResourceVersion(), nil
		}
	}
	if now > from+longestGap {
		return "", fmt.Errorf("it was down for more than %d writes", longestGap)
	}
	for version := from + 1; version <= now; version++ {
		if err := r.recordAsOf(scope, version); err != nil {
			return "", err
		}
	}
	return list.GetResourceVersion(), nil
}

func (r *Recorder) recordAsOf(scope Scope, version uint64) error {
	options := scope.options(strconv.FormatUint(version, 10))
	options.ResourceVersionMatch = metav1.ResourceVersionMatchExact
	list, err := scope.Objects.List(r.ctx, options)
	if err != nil {
		return err
	}
	gone := r.existing(scope)
	for i := range list.Items {
		event, err := scope.event(&list.Items[i])
		if err != nil {
			return err
		}
		delete(gone, event.Key)
		r.record(scope, event)
	}
	for key := range gone {
		r.record(scope, Event{Key: key, Version: version, Further: scope.Further})
	}
	return nil
}

// existing returns the latest version of each object of a scope that exists, as far as the timeline shows.
func (r *Recorder) existing(scope Scope) map[Key]uint64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	versions := map[Key]uint64{}
	for key, event := range r.latest {
		if scope.holds(key, event.Object) && event.Object != nil {
			versions[key] = event.Version
		}
	}
	return versions
}
