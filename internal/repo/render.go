package repo

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gobwas/glob"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// maxRenderTime is far above the 90 s after which Argo CD gives up by default, to allow for a busy machine.
const maxRenderTime = 3 * time.Minute

// request is one source to render, with what the Application adds to it.
type request struct {
	Source    Source
	AppName   string
	Namespace string
	// Refs gives the repoURL for each $name in a path of values.
	Refs map[string]string

	checkout *Checkout
	// owner is the Application, and nil for a bundle.
	owner *Object
	// home is the checkout that "$checkout" means in the values of a kustomization's chart.
	home *Checkout
}

func (r *Repository) renderApp(ctx context.Context, app *App) Rendering {
	sources := app.Spec.AllSources()
	if len(sources) == 0 {
		return Rendering{Failure: failf(Broken, "the Application has no source")}
	}
	refs := map[string]string{}
	for _, source := range sources {
		if source.Ref != "" {
			refs["$"+source.Ref] = source.RepoURL
		}
	}
	var all Rendering
	for _, source := range sources {
		if source.Ref != "" && source.Path == "" && source.Chart == "" {
			continue
		}
		all.add(r.renderSource(ctx, request{
			Source: source, AppName: app.Name(), Namespace: app.Spec.Destination.Namespace, Refs: refs, owner: app.Object,
		}))
	}
	if len(sources) > 1 {
		all.Objects = lastOfEach(all.Objects)
	}
	return all
}

// lastOfEach lets a later source override an object of an earlier one.
func lastOfEach(objects []*Object) []*Object {
	seen := map[[3]string]bool{}
	var kept []*Object
	for _, object := range slices.Backward(objects) {
		key := [3]string{object.Group(), object.GetNamespace(), object.Ref()}
		if !seen[key] || object.GetName() == "" {
			kept = append(kept, object)
		}
		seen[key] = true
	}
	slices.Reverse(kept)
	return kept
}

func (r *Repository) renderSource(ctx context.Context, req request) Rendering {
	source := &req.Source
	if source.Plugin != nil {
		return Rendering{Failure: failf(NeedsPlugin, "a config management plugin renders it")}
	}
	if source.Chart != "" || source.Helm != nil && strings.HasPrefix(source.RepoURL, "oci://") {
		return r.renderHelm(ctx, req)
	}
	source.Path = path.Clean(source.Path)
	if req.checkout == nil {
		req.checkout = r.resolveOrAssume(source.RepoURL, source.fits)
	}
	if req.checkout == nil {
		return Rendering{Failure: unmapped(source.RepoURL)}
	}
	if !fs.ValidPath(source.Path) || !req.checkout.isDir(source.Path) {
		return Rendering{Failure: failf(Broken, "the path %s is not a folder inside %s", source.Path, req.checkout.Dir)}
	}
	if failure := req.applyOverrideFiles(); failure != nil {
		return Rendering{Failure: failure}
	}
	// Options in the source choose the tool. Without any, the folder's files do.
	byFiles := source.Kustomize == nil && source.Directory == directoryOptions{}
	switch {
	case source.Helm != nil, byFiles && req.checkout.exists(path.Join(source.Path, chartFile)):
		return r.renderHelm(ctx, req)
	case source.Kustomize != nil, byFiles && kustomizationIn(req.checkout, source.Path) != "":
		key, _ := json.Marshal([]any{req.checkout.Dir, source.Path, source.Kustomize})
		if _, done := r.renderings[string(key)]; !done {
			r.renderings[string(key)] = r.renderKustomize(ctx, req)
		}
		return r.renderings[string(key)]
	default:
		return renderDirectory(req)
	}
}

func unmapped(repoURL string) *Failure {
	return failf(NeedsNetwork, "%[1]s is another repository; name a checkout of it with --repo %[1]s=PATH", redact.WithoutCredentials(repoURL))
}

// fits tells whether a checkout has what the source asks for. Every folder has ".", so that is weak evidence.
func (s Source) fits(c *Checkout) bool {
	dir := path.Clean(s.Path)
	if dir != "." {
		return c.isDir(dir)
	}
	return len(c.Assumed) == 0 && (s.Helm == nil || c.exists(chartFile)) && (s.Kustomize == nil || kustomizationIn(c, dir) != "")
}

// applyOverrideFiles takes in the parameters that tools such as the image updater write beside a source.
func (req *request) applyOverrideFiles() *Failure {
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + req.AppName + ".yaml"} {
		name = path.Join(req.Source.Path, name)
		if !req.checkout.exists(name) {
			continue
		}
		values, failure := req.checkout.parsed(name).mapping()
		if failure != nil {
			return failure
		}
		var merged Source
		if err := errors.Join(convert(req.Source, &merged), convert(values, &merged)); err != nil {
			return failf(Broken, "%s: %v", name, err)
		}
		req.Source.Helm, req.Source.Kustomize, req.Source.Directory = merged.Helm, merged.Kustomize, merged.Directory
	}
	return nil
}

// mapping returns the content of a file that is not a manifest, such as values.
func (f *file) mapping() (map[string]any, *Failure) {
	if len(f.problems) > 0 {
		return nil, failf(Broken, "%s", f.problems[0])
	}
	merged := map[string]any{}
	for _, document := range f.documents {
		value := yamlfile.Unstructured(document)
		fields, ok := value.(map[string]any)
		if !ok {
			return nil, failf(Broken, "%s: a mapping of keys to values is expected", f.at.atLine(document.Line))
		}
		merged = mergeValues(merged, fields)
	}
	return merged, nil
}

type directoryOptions struct {
	Recurse bool   `json:"recurse"`
	Include string `json:"include"`
	Exclude string `json:"exclude"`
}

func renderDirectory(req request) Rendering {
	var rendering Rendering
	dir, options := req.Source.Path, req.Source.Directory
	req.checkout.walk(dir, func(name string, entry fs.DirEntry, err error) error {
		relative := strings.TrimPrefix(name, dir+"/")
		switch {
		case err != nil:
			rendering.fail(failf(Broken, "%s: %v", name, plainPathError(err)))
		case entry.IsDir() && name != dir && !options.Recurse:
			return fs.SkipDir
		case entry.IsDir(), options.Exclude != "" && Matches(options.Exclude, relative), options.Include != "" && !Matches(options.Include, relative):
		case path.Ext(name) == ".jsonnet":
			rendering.fail(failf(Unsupported, "%s is Jsonnet, which only Argo CD itself renders", name))
		case isManifestName(name):
			rendering.add(req.checkout.parsed(name).rendering())
		}
		return nil
	})
	return rendering
}

func (f *file) rendering() Rendering {
	rendering := Rendering{read: []Position{f.at}}
	if strings.Contains(f.text, "+argocd:skip-file-rendering") {
		return rendering
	}
	for _, object := range f.objects {
		if object.Group() != kustomizeGroup {
			rendering.Objects = append(rendering.Objects, object)
		}
	}
	if len(f.problems) > 0 && f.looksLikeManifest() {
		rendering.Failure = failf(Broken, "%s", f.problems[0])
	}
	return rendering
}

func isManifestName(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}

// Matches applies a pattern as Argo CD does to file names, groups and kinds: a star crosses slashes.
func Matches(pattern, text string) bool {
	compiled, err := glob.Compile(pattern)
	return err == nil && compiled.Match(text)
}

// bounded runs a renderer that takes no context, and survives its panic. One that overruns is abandoned.
func bounded[T any](ctx context.Context, render func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if recover() != nil {
				done <- outcome{err: errors.New("the renderer crashed on this input")}
			}
		}()
		value, err := render()
		done <- outcome{value, err}
	}()
	var nothing T
	select {
	case result := <-done:
		return result.value, result.err
	case <-time.After(maxRenderTime):
		return nothing, errors.New("rendering took longer than the limit of " + maxRenderTime.String())
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
}

// asFailure keeps the cause of a Failure, and takes any other error to mean broken input.
func asFailure(tool string, err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return failf(Broken, "%s: %s", tool, redact.RendererMessage(err.Error()))
}
