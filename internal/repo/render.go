package repo

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// maxRenderTime is far above the 90 s after which Argo CD gives up by default, to allow for a busy machine.
const maxRenderTime = 3 * time.Minute

var errTooSlow = &Failure{Unsupported, "rendering took longer than the limit of " + maxRenderTime.String()}

// request is one source to render, with what the Application adds to it.
type request struct {
	Source    Source
	AppName   string
	Project   string
	Namespace string
	// Refs gives the repoURL for each $name in a path of values.
	Refs map[string]string

	checkout *Checkout
	// owner is the Application, and nil for a bundle.
	owner *Object
	// home is the checkout that "$checkout" means in the values of a kustomization's chart.
	home *Checkout
	// supplyTo is the folder in home where Kustomize looks for that chart.
	supplyTo string
}

var buildVariable = regexp.MustCompile(`\$\{ARGOCD_\w+\}|\$ARGOCD_\w+`)

// expand fills in the variables of Argo CD's build environment. No commit is known, so zeros stand for its hash.
func (req *request) expand(text string) string {
	revision := strings.Repeat("0", 40)
	known := map[string]string{
		"NAME": req.AppName, "NAMESPACE": req.Namespace, "PROJECT_NAME": req.Project,
		"REVISION": revision, "REVISION_SHORT": revision[:7], "REVISION_SHORT_8": revision[:8],
		"SOURCE_PATH": req.Source.Path, "SOURCE_REPO_URL": req.Source.RepoURL, "SOURCE_TARGET_REVISION": req.Source.TargetRevision,
	}
	return buildVariable.ReplaceAllStringFunc(text, func(variable string) string {
		return known[strings.TrimPrefix(strings.Trim(variable, "${}"), "ARGOCD_APP_")]
	})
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
		rendering := r.renderSource(ctx, request{
			Source: source, AppName: app.Name(), Project: app.Spec.Project, Namespace: app.Spec.Destination.Namespace, Refs: refs, owner: app.Object,
		})
		if source.Chart == "" && !slices.Contains([]string{"", "HEAD", "main", "master"}, source.TargetRevision) {
			rendering.Failure = rendering.Failure.doubtful("it asks for the revision %s; check that out", source.TargetRevision)
		}
		all.add(rendering)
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
	isChart := source.Chart != "" || source.Helm != nil && strings.HasPrefix(source.RepoURL, "oci://") && r.Resolve(source.RepoURL) == nil
	if isChart && source.Plugin == nil {
		return r.renderHelm(ctx, req)
	}
	source.Path = path.Clean(source.Path)
	if !isChart {
		req.checkout = r.resolveOrAssume(source.RepoURL, source.fits)
	}
	rendering := r.renderFolder(ctx, req)
	if rendering.Failure != nil && !rendering.MayHideApps() {
		rendering.noteDeclaredApps(req)
	}
	return rendering
}

func (r *Repository) renderFolder(ctx context.Context, req request) Rendering {
	source := &req.Source
	switch {
	case source.Plugin != nil:
		return Rendering{Failure: failf(NeedsPlugin, "the config management plugin %q renders it", source.Plugin.Key())}
	case req.checkout == nil:
		return Rendering{Failure: unmapped(source.RepoURL)}
	case !fs.ValidPath(source.Path) || !req.checkout.isDir(source.Path):
		return Rendering{Failure: req.checkout.ifWhole(failf(Broken, "the path %s is not a folder inside %s", source.Path, req.checkout.Dir))}
	}
	if failure := req.applyOverrideFiles(); failure != nil {
		return Rendering{Failure: failure}
	}
	// Options in the source choose the tool. The controller drops empty ones, and then the folder's files choose.
	byFiles := isBlank(source.Helm) && isBlank(source.Kustomize) && source.Directory == directoryOptions{}
	var rendering Rendering
	switch {
	case !isBlank(source.Kustomize), byFiles && kustomizationIn(req.checkout, source.Path) != "":
		options, _ := json.Marshal(source.Kustomize)
		key := req.checkout.Dir + "\x00" + source.Path + req.expand(string(options))
		if _, done := r.renderings[key]; !done {
			r.renderings[key] = r.renderKustomize(ctx, req)
		}
		rendering = r.renderings[key]
	case !isBlank(source.Helm), byFiles && req.checkout.exists(path.Join(source.Path, chartFile)):
		rendering = r.renderHelm(ctx, req)
	default:
		rendering = renderDirectory(req)
	}
	rendering.Failure = req.checkout.ifWhole(rendering.Failure)
	return rendering
}

func isBlank[T any](options *T) bool { return options == nil || reflect.ValueOf(*options).IsZero() }

// ifWhole doubts a failure in a checkout whose submodules have not been checked out.
func (c *Checkout) ifWhole(failure *Failure) *Failure {
	if failure == nil {
		return nil
	}
	modules, _ := c.ReadFile(".gitmodules")
	for _, found := range submodulePath.FindAllSubmatch(modules, -1) {
		if entries, _ := fs.ReadDir(c.FS(), string(found[1])); len(entries) == 0 {
			return failure.doubtful("the submodule %s is empty; run 'git submodule update --init'", found[1])
		}
	}
	return failure
}

var submodulePath = regexp.MustCompile(`(?m)^\s*path\s*=\s*(\S+)`)

const onlyArgoCDFetches = ", and only 'rehearse' and 'diagnose' without --offline fetch that"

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

// bounded runs a renderer that takes no context, and survives its panic. One that overruns is abandoned.
func bounded[T any](ctx context.Context, render func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	var nothing T
	if ctx.Err() != nil {
		return nothing, context.Cause(ctx)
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
	select {
	case result := <-done:
		return result.value, result.err
	case <-time.After(maxRenderTime):
		return nothing, errTooSlow
	case <-ctx.Done():
		return nothing, context.Cause(ctx)
	}
}

// asFailure keeps the cause of a Failure, and takes any other error to mean broken input.
func asFailure(tool string, err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return failf(Broken, "%s: %s", tool, redact.RendererMessage(err.Error()))
}
