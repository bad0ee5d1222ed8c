package repo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

const liveCommand = "kubectl get applications,applicationsets,appprojects,configmaps -n argocd -o yaml"

// readExport returns the objects of --apps, --live or --context, and nil without any.
func (r *Repository) readExport() ([]*Object, error) {
	flag, name, command := "--apps", r.Options.AppsFile, "kubectl get applications --all-namespaces -o yaml"
	switch live := r.Options.LiveFile; {
	case live != "" && name != "", live+name != "" && len(r.Options.Roots) > 0:
		return nil, errors.New("--apps, --live, --context and --root each say which Applications there are; keep one")
	case r.Options.Live != nil:
		if _, patched := r.overlay[live]; !patched {
			r.overlay[live] = r.Options.Live
		}
		flag, name = "--context", live
	case live != "":
		flag, name, command = "--live", live, liveCommand
	case name == "":
		return nil, nil
	}
	objects, err := r.readNamedFile(flag, name)
	if err != nil || slices.ContainsFunc(objects, isAppOrSet) {
		return objects, err
	}
	if r.Options.Live != nil {
		return nil, errors.New("--context: the installation has no Application; give the context and the --argocd-namespace of the one that has yours")
	}
	return nil, fmt.Errorf("%s: %s holds no Application; write it with '%s'", flag, name, command)
}

func (r *Repository) readNamedFile(flag, path string) ([]*Object, error) {
	f, err := r.parseNamedFile(flag, path)
	if err != nil {
		return nil, err
	}
	return f.objects, nil
}

// parseNamedFile reads a file that a flag names. It may lie anywhere, and may be a pipe.
func (r *Repository) parseNamedFile(flag, path string) (*file, error) {
	if _, read := r.overlay[path]; !read {
		stream, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		defer func() { _ = stream.Close() }()
		if r.overlay[path], err = readLimited(stream, maxExportSize); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", flag, path, err)
		}
	}
	f := parseFile(Position{Path: path}, r.overlay[path])
	if len(f.problems) > 0 {
		return nil, fmt.Errorf("%s: %s", flag, f.problems[0])
	}
	return f, nil
}

// replaceWith puts an export in place of the checkout's Applications. With --apps, the children that it lacks are added.
func (d *discovery) replaceWith(ctx context.Context, export []*Object) {
	written, read := map[string]*Object{}, d.read
	for _, app := range slices.Backward(d.Apps) {
		written[app.Name()] = app.Object
	}
	d.startOver()
	d.read, d.exported = read, map[string]bool{}
	from := lineage{root: &Root{Position: export[0].Position.atLine(0)}}
	for _, object := range export {
		if !object.IsArgo(KindApplication) {
			continue
		}
		app := d.list(ctx, object, from)
		app.Exported, d.taken[object.Ref()] = true, true
		if own := written[app.Name()]; own != nil && own.Position.File() != object.Position.File() {
			app.Written = own
		}
		// A cluster's own list of Applications has the children of those in it.
		app.declaresApps = app.declaresApps && object.Value("status") == nil
		for _, owner := range object.GetOwnerReferences() {
			d.exported[owner.Kind+"/"+owner.Name] = true
		}
	}
	exported := slices.Clone(d.Apps)
	d.take(ctx, export, from)
	for _, set := range lists.Where(export, isAppOrSet) {
		d.taken[set.Ref()] = true
	}
	for _, app := range exported {
		d.follow(ctx, app, from)
	}
}
