package player

import (
	"context"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// hydrationRequests is far more than the controller loses in a row. One that takes none of them has its hydrator off.
const hydrationRequests = 10

// hydrate asks an app's hydrator to look at Git, as argocd-server does for a webhook, and waits until it has.
func (p *Player) hydrate(ctx context.Context, name string) error {
	for range hydrationRequests {
		if app := p.app(name); app == nil || app.Spec.Hydrator == nil || app.Deleting() || app.Skipped() {
			return nil
		}
		// A hydration that is under way may have read an older commit, and the controller drops a request that comes meanwhile.
		if err := p.awaitApp(ctx, name, func(app *timeline.App) bool { return !app.Hydrating() }); err != nil {
			return err
		}
		written, err := p.argo.Apps.Patch(ctx, name, object{"metadata": object{"annotations": object{argocd.HydrateAnnotation: "normal"}}})
		if _, err = p.appWritten(ctx, 0, written, err); err == nil {
			err = p.refresh(ctx, name, false)
		}
		if err != nil || !written.Hydrating() && p.hydratedSince(written) {
			return err
		}
	}
	return nil
}

func (p *Player) hydratedSince(app *argocd.Application) bool {
	since, _ := kube.ParseVersion(app.Metadata.ResourceVersion)
	events, _ := p.recorder.Events()
	return slices.ContainsFunc(events, func(event timeline.Event) bool {
		return event.App != nil && event.App.Metadata.Name == app.Metadata.Name && event.Version > since && event.App.Hydrating()
	})
}

// showPush puts what Argo CD has pushed where checks can read it, in its order among the other events.
func (p *Player) showPush(ctx context.Context, branch gitserver.Branch) error {
	// JSON can hold any text.
	files, _ := json.Marshal(branch.Files)
	shown := corev1.ConfigMap(scenario.PushedName(branch.Name), p.site.Namespace).WithData(map[string]string{
		"commit": branch.Commit, "author": branch.Author, "message": branch.Message, "note": branch.Note, "files": string(files),
	})
	_, err := p.cluster.Kube.Typed.CoreV1().ConfigMaps(p.site.Namespace).Apply(ctx, shown, metav1.ApplyOptions{FieldManager: kube.FieldManager, Force: true})
	return err
}
