package diagnose

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// patched is an app for which there is a patch.
type patched struct {
	// result is the index of the app's in the report.
	result int
	remedy
}

// savePatches writes patches that apply in any order, and one with all of them. Apps whose patches touch the same
// file share one, which the first of them holds.
func savePatches(ctx context.Context, options Options, r *report.Report, apps []patched) error {
	joint := ""
	for _, group := range bySharedFiles(apps) {
		first, patch := &r.Results[group[0].result], group[0].patch
		if len(group) > 1 {
			patch = join(ctx, options.Repository, r, group)
		}
		joint += patch.Diff
		if err := deployment.SaveEvidence(options.Out, first, patchFile, []byte(patch.Diff)); err != nil {
			return err
		}
		// The patch is listed before its proof.
		slices.Sort(first.Artifacts)
	}
	path := filepath.Join(options.Out, patchFile)
	if joint != "" {
		r.Patch = patchFile
		return os.WriteFile(path, []byte(joint), 0o666)
	}
	// An earlier run's would pass for this one's.
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func bySharedFiles(apps []patched) (groups [][]patched) {
	for _, app := range apps {
		touches := func(group []patched) bool {
			return slices.ContainsFunc(group, func(other patched) bool {
				return slices.ContainsFunc(slices.Collect(maps.Keys(app.patch.Files)), func(at repo.Position) bool { return other.patch.Files[at] != nil })
			})
		}
		merged := append(slices.Concat(lists.Where(groups, touches)...), app)
		groups = append(slices.DeleteFunc(groups, touches), merged)
	}
	return groups
}

// join gives the first app a patch for the whole group. If the edits contradict each other, it keeps its own.
func join(ctx context.Context, repository *repo.Repository, r *report.Report, group []patched) *repo.Patch {
	names := lists.Map(group, func(app patched) string { return r.Results[app.result].Scenario })
	patch, err := repository.Patch(ctx, lists.FlatMap(group, func(app patched) []repo.Change { return app.changes }))
	forFirst, forOthers := " The patch has the fixes of "+page.SomeOf(names[1:])+" too, which touch the same files.", " It is in the patch of "+names[0]+"."
	if err != nil {
		patch, forFirst = group[0].patch, ""
		forOthers = fmt.Sprintf(" Its patch does not go with that of %s (%s): apply that one, and diagnose again.", names[0], redact.Message(err.Error()))
	}
	for i, app := range group {
		fixes := r.Results[app.result].Fixes
		fix := &fixes[slices.IndexFunc(fixes, func(fix report.Fix) bool { return fix.Patch != "" })]
		if i == 0 {
			fix.Patch, fix.Reason = patch.Diff, fix.Reason+forFirst
		} else {
			fix.Patch, fix.Reason = "", fix.Reason+forOthers
		}
	}
	return patch
}
