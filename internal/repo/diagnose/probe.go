package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const trialLabel = "argocd-conformance/trial"

// probe is a field that a trial first changes in Git, and then edits on the cluster.
type probe struct {
	path  []string
	value string
}

// probesFor returns a mark in the metadata, and the image where the kind has one. It passes over a field that the
// user's own rules leave to another writer, as a change to that is meant not to deploy.
func probesFor(object *repo.Object, rules []repo.IgnoreRule) []probe {
	hidden := func(path ...string) bool {
		return slices.ContainsFunc(rules, func(rule repo.IgnoreRule) bool { return rule.Hides(object, path...) })
	}
	mark := []string{"metadata", "labels", trialLabel}
	if hidden(mark...) {
		mark[1] = "annotations"
	}
	probes := []probe{{mark, "changed"}}
	for _, pod := range [][]string{{"spec", "template", "spec"}, {"spec", "jobTemplate", "spec", "template", "spec"}} {
		image := slices.Concat(pod, []string{"containers", "0", "image"})
		// A rule for the whole container is too broad to be meant.
		if object.Value(image...) != nil && (!hidden(image...) || hidden(slices.Concat(pod, []string{"containers", "0", "name"})...)) {
			probes = append(probes, probe{image, "example.invalid/trial:changed"})
		}
	}
	return probes
}

func (t *trial) deploysChange(ctx context.Context) error {
	probes := t.subject.probes
	for _, p := range probes {
		repo.Edit{Path: p.path, Value: p.value}.Apply(t.object.Object)
	}
	if err := t.commit(ctx); err != nil {
		return err
	}
	return t.converge(ctx, proofChange, func(live *repo.Object) bool {
		return !slices.ContainsFunc(probes, func(p probe) bool { return live.Value(p.path...) != p.value })
	})
}

func (t *trial) catchesEdit(ctx context.Context) error {
	probes := t.subject.probes
	p := probes[len(probes)-1]
	// A Job's template cannot be edited.
	if kindOf(t.object) == "Job.batch" {
		p = probes[0]
	}
	patch := fmt.Sprintf(`[{"op": "replace", "path": %q, "value": %q}]`, pointerTo(p.path), strings.Replace(p.value, "changed", "edited", 1))
	if _, err := t.objects.Patch(ctx, t.object.GetName(), types.JSONPatchType, []byte(patch), metav1.PatchOptions{FieldManager: kube.FieldManager}); err != nil {
		return err
	}
	return t.converge(ctx, proofEdit, func(live *repo.Object) bool { return live.Value(p.path...) == p.value })
}
