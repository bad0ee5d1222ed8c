package repo

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/kustomize/api/types"
)

type kustomizeOptions struct {
	NamePrefix        string            `json:"namePrefix"`
	NameSuffix        string            `json:"nameSuffix"`
	Namespace         string            `json:"namespace"`
	Images            []string          `json:"images"`
	CommonLabels      map[string]string `json:"commonLabels"`
	CommonAnnotations map[string]string `json:"commonAnnotations"`
	Components        []string          `json:"components"`
	Patches           []types.Patch     `json:"patches"`

	LabelWithoutSelector      bool `json:"labelWithoutSelector"`
	LabelIncludeTemplates     bool `json:"labelIncludeTemplates"`
	CommonAnnotationsEnvsubst bool `json:"commonAnnotationsEnvsubst"`
	IgnoreMissingComponents   bool `json:"ignoreMissingComponents"`

	Replicas []struct {
		Name  string             `json:"name"`
		Count intstr.IntOrString `json:"count"`
	} `json:"replicas"`
}

// applyOptions makes the edits that Argo CD makes with 'kustomize edit'.
func (req *request) applyOptions(k *types.Kustomization) {
	o := req.Source.Kustomize
	if o == nil {
		return
	}
	k.NamePrefix, k.NameSuffix, k.Namespace = cmp.Or(o.NamePrefix, k.NamePrefix), cmp.Or(o.NameSuffix, k.NameSuffix), cmp.Or(o.Namespace, k.Namespace)
	k.Patches = append(k.Patches, o.Patches...)
	for _, component := range o.Components {
		if !o.IgnoreMissingComponents || req.checkout.exists(path.Join(req.Source.Path, component)) {
			k.Components = append(k.Components, component)
		}
	}
	for key, value := range o.CommonLabels {
		pair := map[string]string{key: req.expand(value)}
		k.Labels = append(k.Labels, types.Label{Pairs: pair, IncludeSelectors: !o.LabelWithoutSelector, IncludeTemplates: o.LabelIncludeTemplates})
		delete(k.CommonLabels, key) //nolint:staticcheck // Repositories still use the old field.
	}
	if k.CommonAnnotations == nil {
		k.CommonAnnotations = map[string]string{}
	}
	for key, value := range o.CommonAnnotations {
		if o.CommonAnnotationsEnvsubst {
			value = req.expand(value)
		}
		k.CommonAnnotations[key] = value
	}
	for _, replicas := range o.Replicas {
		k.Replicas = append(k.Replicas, types.Replica{Name: replicas.Name, Count: int64(replicas.Count.IntValue())})
	}
	for _, override := range o.Images {
		old, image, renamed := strings.Cut(req.expand(override), "=")
		if !renamed {
			image = old
		}
		name, digest, _ := strings.Cut(image, "@")
		tag := ""
		if i := strings.LastIndex(name, ":"); i > strings.LastIndex(name, "/") {
			name, tag = name[:i], name[i+1:]
		}
		if !renamed {
			old = name
		}
		k.Images = slices.DeleteFunc(k.Images, func(earlier types.Image) bool { return earlier.Name == old })
		k.Images = append(k.Images, types.Image{Name: old, NewName: name, NewTag: tag, Digest: digest})
	}
}

// modernise respells deprecated fields, about which Kustomize writes straight to the process's standard error.
//
//nolint:staticcheck // Those fields are the subject.
func modernise(k *types.Kustomization) {
	var merges []types.Patch
	for _, merge := range k.PatchesStrategicMerge {
		patch := types.Patch{Path: string(merge)}
		if strings.ContainsAny(patch.Path, "{\n") {
			patch = types.Patch{Patch: string(merge)}
		}
		merges = append(merges, patch)
	}
	if len(k.CommonLabels) > 0 {
		k.Labels = append(k.Labels, types.Label{Pairs: k.CommonLabels, IncludeSelectors: true})
	}
	k.Patches = slices.Concat(merges, k.Patches, k.PatchesJson6902)
	k.PatchesStrategicMerge, k.PatchesJson6902, k.CommonLabels, k.Bases, k.ImageTags = nil, nil, nil, nil, nil
}

// leaveOutRemote drops every remote reference, and all that would then lack its target and is not about Argo CD's own kinds.
// It returns false if a reference is left that Kustomize would fetch.
func (k *kustomizeRun) leaveOutRemote() bool {
	for name, kustomization := range k.kustomizations {
		for _, list := range []*[]string{&kustomization.Resources, &kustomization.Components} {
			*list = slices.DeleteFunc(*list, remoteReference.MatchString)
		}
		kustomization.Patches = slices.DeleteFunc(kustomization.Patches, func(patch types.Patch) bool {
			text := k.textOf(patch, name)
			return remoteReference.MatchString(patch.Path) || patch.Target == nil && len(argoObjects(text.objects)) == 0
		})
		kustomization.ConfigMapGenerator = slices.DeleteFunc(kustomization.ConfigMapGenerator, func(g types.ConfigMapArgs) bool { return g.Behavior != "" })
		kustomization.SecretGenerator, kustomization.Replicas = nil, nil
		if slices.ContainsFunc(referencesOf(kustomization), remoteReference.MatchString) {
			return false
		}
	}
	return true
}

// textOf reads a patch of the kustomization at a path, whether it stands there or in a file of its own.
func (k *kustomizeRun) textOf(patch types.Patch, kustomization string) *file {
	if patch.Path == "" {
		return parseFile(Position{}, []byte(patch.Patch))
	}
	return k.checkout.parsed(path.Join(path.Dir(kustomization), patch.Path))
}

// inflateCharts renders helmCharts through the SDK, where Kustomize would run the helm program.
func (k *kustomizeRun) inflateCharts(ctx context.Context, dir string, kustomization *types.Kustomization) {
	home := types.HelmDefaultHome
	if kustomization.HelmGlobals != nil {
		home = cmp.Or(kustomization.HelmGlobals.ChartHome, home)
	}
	for i, chart := range kustomization.HelmCharts {
		options := &helmOptions{
			ReleaseName: cmp.Or(chart.ReleaseName, "release-name"), Namespace: cmp.Or(chart.Namespace, kustomization.Namespace),
			KubeVersion: chart.KubeVersion, APIVersions: chart.ApiVersions, ValuesObject: chart.ValuesInline, SkipCrds: !chart.IncludeCRDs,
		}
		for _, values := range append([]string{chart.ValuesFile}, chart.AdditionalValuesFiles...) {
			if values != "" && !strings.Contains(values, "://") {
				values = "$checkout/" + path.Join(dir, values)
			}
			if values != "" {
				options.ValueFiles = append(options.ValueFiles, values)
			}
		}
		req := request{
			Source: Source{RepoURL: chart.Repo, Chart: chart.Name, TargetRevision: chart.Version, Helm: options},
			owner:  &Object{Position: Position{k.checkout, kustomizationIn(k.checkout, dir), 1}},
			home:   k.checkout,
		}
		req.supplyTo = path.Join(dir, home, chart.Name)
		if chart.Version != "" {
			req.supplyTo = path.Join(dir, home, chart.Name+"-"+chart.Version, chart.Name)
		}
		for _, folder := range []string{path.Join(dir, home, chart.Name), path.Join(dir, home, chart.Name+"-"+chart.Version, chart.Name)} {
			if k.checkout.isDir(folder) {
				req.checkout, req.Source.Path, req.supplyTo = k.checkout, folder, ""
			}
		}
		rendering := k.repository.renderHelm(ctx, req)
		name := ".inflated-" + strconv.Itoa(i) + ".yaml"
		var text []byte
		for _, object := range rendering.Objects {
			data, _ := json.Marshal(object.Object)
			text = fmt.Appendf(text, "---\n%s\n", data)
		}
		k.edited[path.Join(dir, name)], k.inflated[path.Join(dir, name)] = text, rendering.Objects
		kustomization.Resources = append(kustomization.Resources, name)
		k.mergeSettings(slices.Concat(rendering.Objects, rendering.settings), k.checkout.parsed(req.owner.Position.Path))
		rendering.Objects, rendering.settings = nil, nil
		k.add(rendering)
	}
	kustomization.HelmCharts, kustomization.HelmGlobals = nil, nil
}
