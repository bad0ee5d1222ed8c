package repo

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

const kustomizeGroup = "kustomize.config.k8s.io"

// kustomizationIn returns the path of a folder's kustomization, or "".
func kustomizationIn(c *Checkout, dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if c.exists(path.Join(dir, name)) {
			return path.Join(dir, name)
		}
	}
	return ""
}

func isKustomization(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name))
}

// kustomizeRun is one build. Its kustomizations are all read, checked and edited before Kustomize starts,
// as Kustomize would fetch whatever they name.
type kustomizeRun struct {
	request
	repository *Repository
	// edited holds the files that Kustomize sees in place of, or besides, those on disk.
	edited map[string][]byte
	// inflated holds the objects of helmCharts, by the name of the file that stands for the chart.
	inflated map[string][]*Object
	inputs   []*file
	// kustomizations holds each as it is to be built, by its path.
	kustomizations map[string]*types.Kustomization
	// lacksMore is true if a remote base or chart is not all that is wrong.
	lacksMore bool
	Rendering
}

func (r *Repository) renderKustomize(ctx context.Context, req request) Rendering {
	run := &kustomizeRun{request: req, repository: r, edited: map[string][]byte{}, inflated: map[string][]*Object{}, kustomizations: map[string]*types.Kustomization{}}
	run.prepare(ctx, req.Source.Path, true)
	if run.Failure == nil {
		run.Objects, run.Failure = run.build(ctx)
	} else if !run.lacksMore && slices.ContainsFunc(run.written, isAppOrSet) && run.leaveOutRemote() {
		// Applications that stand beside a remote base, such as Argo CD's own, do not depend on it.
		if built, failure := run.build(ctx); failure == nil {
			run.Objects, run.written = argoObjects(built), nil
		}
	}
	return run.Rendering
}

func (k *kustomizeRun) build(ctx context.Context) (objects []*Object, failure *Failure) {
	for name, kustomization := range k.kustomizations {
		k.edited[name], _ = json.Marshal(kustomization)
	}
	options := krusty.MakeDefaultOptions()
	// Whether Argo CD lifts this restriction is often not known; the checkout is the bound in any case.
	options.LoadRestrictions = types.LoadRestrictionsNone
	built, err := bounded(ctx, func() (resmap.ResMap, error) {
		return krusty.MakeKustomizer(options).Run(newCheckoutFS(k.checkout, k.edited), path.Join("/", mountPoint, k.Source.Path))
	})
	if err != nil {
		failure = asFailure("kustomize", err)
		return nil, &Failure{failure.Cause, strings.ReplaceAll(failure.Message, "/"+mountPoint+"/", "")}
	}
	for _, one := range built.Resources() {
		object, err := k.objectOf(one)
		if err != nil {
			return nil, failf(Broken, "kustomize: %s/%s cannot be written as JSON", one.GetKind(), one.GetName())
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func (k *kustomizeRun) prepare(ctx context.Context, dir string, top bool) {
	name := kustomizationIn(k.checkout, dir)
	if name == "" {
		k.fail(failf(Broken, "%s holds no kustomization.yaml", dir))
		return
	}
	if _, seen := k.edited[name]; seen {
		return
	}
	k.edited[name] = nil
	source := k.checkout.parsed(name)
	k.read = append(k.read, source.at)
	fields, failure := source.mapping()
	if failure != nil {
		k.fail(failure)
		return
	}
	var kustomization types.Kustomization
	data, _ := json.Marshal(fields)
	if err := kustomization.Unmarshal(data); err != nil {
		k.fail(asFailure(source.at.String(), err))
		return
	}
	kustomization.FixKustomization()
	if top {
		k.applyOptions(&kustomization)
		kustomization.BuildMetadata = append(kustomization.BuildMetadata, types.OriginAnnotations)
	}
	k.inputs = append(k.inputs, source)
	for _, reference := range referencesOf(&kustomization) {
		k.follow(ctx, dir, reference, slices.Contains(kustomization.Resources, reference))
	}
	k.inflateCharts(ctx, dir, &kustomization)
	modernise(&kustomization)
	k.noteSettings(source, &kustomization)
	k.kustomizations[name] = &kustomization
}

// fail notes what leaving out the remote bases would not cure.
func (k *kustomizeRun) fail(failure *Failure) {
	k.lacksMore = true
	k.Rendering.fail(failure)
}

var (
	remoteReference = regexp.MustCompile(`(?i)^(git::|[a-z][a-z0-9+]*://|[a-z][a-z0-9-]*@|github\.com[/:])`)
	// A built-in plugin's configuration can name files too.
	remoteInPlugin = regexp.MustCompile(`(?i)https?://[^\s"']+`)
	pluginFiles    = []string{"path", "paths", "files", "envs", "env", "replacements", "targetFilePath"}
)

func (k *kustomizeRun) follow(ctx context.Context, dir, reference string, isResource bool) {
	name := path.Join(dir, reference)
	switch {
	case strings.Contains(reference, "\n"):
		k.checkPlugins(parseFile(Position{Path: dir}, []byte(reference)))
	case remoteReference.MatchString(reference):
		k.needRemote(reference)
	case k.checkout.isDir(name):
		k.prepare(ctx, name, false)
	default:
		k.read = append(k.read, Position{Checkout: k.checkout, Path: name})
		if _, err := k.checkout.root.Stat(name); err != nil {
			k.fail(failf(Broken, "the kustomization in %s names %s: %v", dir, reference, plainPathError(err)))
		} else if isResource || isManifestName(name) || strings.Contains(k.checkout.parsed(name).text, "builtin") {
			k.takeManifest(k.checkout.parsed(name), isResource)
		}
	}
}

func (k *kustomizeRun) takeManifest(f *file, isResource bool) {
	k.checkPlugins(f)
	switch {
	case !isResource:
		k.inputs = append(k.inputs, f)
	case len(f.problems) > 0:
		k.fail(failf(Broken, "%s", f.problems[0]))
	default:
		k.edited[f.at.Path], k.written = []byte(f.text), append(k.written, argoObjects(f.objects)...)
		k.mergeSettings(f.objects, f)
	}
}

func (k *kustomizeRun) checkPlugins(f *file) {
	for _, object := range f.objects {
		if object.Annotation("config.kubernetes.io/function") != "" || object.GetKind() == "ksops" {
			k.fail(failf(NeedsPlugin, "%s configures a Kustomize plugin, which is never run; no flag cures that", object.Position))
		}
		for _, key := range pluginFiles {
			if value := object.Object[key]; value != nil && object.GetAPIVersion() == konfig.BuiltinPluginApiVersion {
				if address := remoteInPlugin.FindString(fmt.Sprint(value)); address != "" {
					k.needRemote(address)
					k.lacksMore = true
				}
			}
		}
	}
}

func (k *kustomizeRun) needRemote(reference string) {
	k.Remote = append(k.Remote, redact.WithoutCredentials(reference))
	k.Rendering.fail(failf(NeedsNetwork, "the kustomization needs %s, which is remote%s", redact.WithoutCredentials(reference), onlyArgoCDFetches))
}

// referencesOf lists every file, folder and URL that a kustomization names, and its inline plugins.
func referencesOf(k *types.Kustomization) []string {
	references := slices.Concat(k.Resources, k.Components, k.Crds, k.Configurations, k.Generators, k.Transformers, k.Validators)
	references = append(references, k.OpenAPI["path"])
	for _, patch := range slices.Concat(k.Patches, k.PatchesJson6902) { //nolint:staticcheck // Repositories still use the old fields.
		references = append(references, patch.Path)
	}
	for _, patch := range k.PatchesStrategicMerge { //nolint:staticcheck // Repositories still use the old fields.
		if !strings.HasPrefix(string(patch), "{") {
			references = append(references, string(patch))
		}
	}
	for _, replacement := range k.Replacements {
		references = append(references, replacement.Path)
	}
	var generators []types.GeneratorArgs
	for _, generator := range k.ConfigMapGenerator {
		generators = append(generators, generator.GeneratorArgs)
	}
	for _, generator := range k.SecretGenerator {
		generators = append(generators, generator.GeneratorArgs)
	}
	for _, generator := range generators {
		references = append(references, generator.EnvSources...)
		for _, source := range generator.FileSources {
			if _, name, keyed := strings.Cut(source, "="); keyed {
				source = name
			}
			references = append(references, source)
		}
	}
	return slices.DeleteFunc(references, func(reference string) bool { return reference == "" })
}
