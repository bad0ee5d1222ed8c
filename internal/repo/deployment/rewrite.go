package deployment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const (
	copyAnnotation = "argocd-conformance/copy-of"
	skipAnnotation = "argocd.argoproj.io/skip-reconcile"
	// clusterAnnotation keeps the cluster that a template names, where its destination is rewritten.
	clusterAnnotation = "argocd-conformance/cluster"
	generatedLabel    = "argocd-conformance/generated"
	// generatedPrefix starts the name of what an ApplicationSet generates, and leaves the name itself to the copy.
	generatedPrefix = "generated--"
	head            = "HEAD"
)

// keptAnnotations change how an Application is compared. Others would tie the copy to the parent, or to an operation.
var keptAnnotations = []string{"argocd.argoproj.io/compare-options", "argocd.argoproj.io/manifest-generate-paths"}

func (d *Deployment) newObject(kind, name string, spec map[string]any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": argocd.Applications.GroupVersion().String(), "kind": kind,
		"metadata": map[string]any{"name": name, "namespace": d.namespace}, "spec": spec,
	}}
}

// copyOfApp returns the Application that runs in place of the declared one. An error says why none can.
func (d *Deployment) copyOfApp(a *app) (*unstructured.Unstructured, error) {
	declared := &unstructured.Unstructured{Object: kube.Clone(a.declared.Object)}
	if a.source != nil && a.source.Exported {
		declared.Object = kube.Clone(a.source.Object.Object)
	}
	if a.change.Application != nil {
		a.change.Application(declared)
	}
	spec := kube.Clone(kube.Mapping(declared.Object, "spec"))
	typed, err := checkSpec(spec)
	if err != nil {
		return nil, fmt.Errorf("its spec.%w", err)
	}
	if hydrator := kube.Mapping(spec, "sourceHydrator"); hydrator != nil {
		spec["source"] = hydrator["drySource"]
		delete(spec, "sourceHydrator")
		d.standIn("source", a.name, "the dry source is synced directly, without the hydrator")
	}
	if len(typed.AllSources()) == 0 {
		return nil, errors.New("it has no source")
	}
	for _, source := range sourcesOf(spec) {
		if err := d.redirect(source, a.copies); err != nil {
			return nil, err
		}
	}
	if cluster := typed.Cluster(); cluster != "" && cluster != argocd.InCluster {
		d.standIn("cluster", cluster, "the throwaway cluster takes its place")
	}
	spec["destination"] = map[string]any{"server": argocd.InCluster, "namespace": typed.Destination.Namespace}
	spec["project"] = cmp.Or(typed.Project, "default")

	policy := kube.Clone(kube.Mapping(spec, "syncPolicy"))
	policy["retry"] = map[string]any{"limit": int64(1), "backoff": map[string]any{"duration": Timers().Retry.String()}}
	// Releases before 3.1 would sync whatever "enabled" says.
	if a.mode != playing || !typed.AutoSync() {
		delete(policy, "automated")
	}
	spec["syncPolicy"] = policy
	if a.mode == emptied {
		delete(spec, "sources")
		spec["source"] = map[string]any{"repoURL": d.empty.URL, "path": ".", "targetRevision": head}
	}

	copied := d.newObject(repo.KindApplication, a.name, spec)
	annotations := map[string]string{copyAnnotation: a.name}
	for _, key := range keptAnnotations {
		if value := kube.Text(declared.Object, "metadata", "annotations", key); value != "" {
			annotations[key] = value
		}
	}
	copied.SetAnnotations(annotations)
	return copied, nil
}

// copyOfSet returns a set whose Applications are never reconciled, and serve only to declare copies.
func (d *Deployment) copyOfSet(declared *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	spec := kube.Clone(kube.Mapping(declared.Object, "spec"))
	if err := checkShape(spec, &setShape{}); err != nil {
		return nil, fmt.Errorf("its spec.%w", err)
	}
	if kube.Text(spec, "strategy", "type") == "RollingSync" {
		d.standIn("strategy", declared.GetName(), "its Applications sync at once, not in steps")
	}
	maps.DeleteFunc(spec, func(key string, _ any) bool {
		return !slices.Contains([]string{"generators", "template", "templatePatch", "goTemplate", "goTemplateOptions", "applyNestedSelectors"}, key)
	})
	// Without this each Application gets a finalizer that only a controller of its own would remove.
	spec["syncPolicy"] = map[string]any{"preserveResourcesOnDeletion": true}
	template := kube.Mapping(spec, "template")
	if template == nil {
		return nil, errors.New("it has no template")
	}
	if err := errors.Join(redirectTemplate(template), d.redirectGenerators(kube.Mappings(spec, "generators"))); err != nil {
		return nil, err
	}
	metadata := kube.Clone(kube.Mapping(template, "metadata"))
	for field, key := range map[string]string{"annotations": skipAnnotation, "labels": generatedLabel} {
		values := kube.Clone(kube.Mapping(metadata, field))
		values[key], metadata[field] = "true", values
	}
	template["metadata"] = metadata
	return d.newObject(repo.KindApplicationSet, declared.GetName(), spec), nil
}

func redirectTemplate(template map[string]any) error {
	if _, err := checkSpec(kube.Mapping(template, "spec")); err != nil {
		return fmt.Errorf("its template's spec.%w", err)
	}
	if metadata := kube.Mapping(template, "metadata"); metadata != nil {
		delete(metadata, "finalizers")
		if name := kube.Text(metadata, "name"); name != "" {
			metadata["name"] = generatedPrefix + name
		}
	}
	if destination := kube.Mapping(template, "spec", "destination"); destination != nil {
		if cluster := cmp.Or(kube.Text(destination, "name"), kube.Text(destination, "server")); cluster != "" {
			repo.Edit{Path: []string{"metadata", "annotations", clusterAnnotation}, Value: cluster}.Apply(template)
		}
		delete(destination, "name")
		destination["server"] = argocd.InCluster
	}
	return nil
}

func (d *Deployment) redirectGenerators(generators []map[string]any) error {
	for _, generator := range generators {
		for _, kind := range slices.Sorted(maps.Keys(generator)) {
			body := kube.Mapping(generator, kind)
			err := redirectTemplate(kube.Mapping(body, "template"))
			switch {
			case err != nil, kind == "list", kind == "selector":
			case kind == "clusters":
				d.standIn("generator", "clusters", "it finds only the throwaway cluster; give the apps of your other clusters with --context NAME or --live FILE")
			case kind == "matrix", kind == "merge":
				err = d.redirectGenerators(kube.Mappings(body, "generators"))
			case kind == "git" && body != nil:
				err = d.redirectGit(body)
			default:
				err = fmt.Errorf("its %s generator asks a service or a cluster; give its apps with --context NAME, --live FILE or --apps FILE", kind)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// copyOfProject keeps what a project says of namespaces and kinds. Any repository and the one cluster are allowed.
func (d *Deployment) copyOfProject(declared *repo.Object) (*unstructured.Unstructured, error) {
	written := kube.Clone(kube.Mapping(declared.Object, "spec"))
	var shape projectShape
	if err := checkShape(written, &shape); err != nil {
		return nil, err
	}
	var destinations []any
	for _, destination := range shape.Destinations {
		if !strings.HasPrefix(destination.Server, "!") && !strings.HasPrefix(destination.Name, "!") {
			destinations = append(destinations, map[string]any{"server": "*", "namespace": destination.Namespace})
		}
	}
	if len(destinations) == 0 && len(shape.Destinations) > 0 {
		destinations = []any{map[string]any{"server": "*", "namespace": "*"}}
	}
	spec := map[string]any{"sourceRepos": []any{"*"}, "destinations": destinations}
	for key, value := range written {
		if strings.HasSuffix(key, "ResourceWhitelist") || strings.HasSuffix(key, "ResourceBlacklist") {
			spec[key] = value
		}
	}
	for _, key := range []string{"syncWindows", "signatureKeys"} {
		if len(kube.Mappings(written, key)) > 0 {
			d.standIn(repo.KindAppProject, declared.GetName(), "its "+key+" are dropped")
		}
	}
	copied := d.newObject(repo.KindAppProject, declared.GetName(), spec)
	// Its labels say which global projects it inherits from.
	copied.SetLabels(declared.GetLabels())
	return copied, nil
}
