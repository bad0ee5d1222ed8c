package repo

import (
	"context"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// VaryingFields renders an app over and over, and returns the fields that were not always the same.
// A template that takes the first key of a mapping gives the same result seven times in eight, so two renderings show little.
func (r *Repository) VaryingFields(ctx context.Context, app *App) (varying []argocd.FieldDiff) {
	const mostRenderings, longest = 40, 10 * time.Second
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	r.rendering.Lock()
	defer r.rendering.Unlock()
	first := map[Place]*Object{}
	for _, object := range app.Objects {
		first[app.PlaceOf(object)] = object
	}
	for i := 0; i < mostRenderings && ctx.Err() == nil; i++ {
		clear(r.renderings)
		for _, object := range r.renderApp(ctx, app).Objects {
			if earlier := first[app.PlaceOf(object)]; earlier != nil {
				varying = append(varying, argocd.DiffFields(object.Ref(), earlier.Object, object.Object)...)
			}
		}
	}
	return varying
}
