package repo

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// objectOf finds where a built object is written.
func (k *kustomizeRun) objectOf(built *resource.Resource) (*Object, error) {
	origin, _ := built.GetOrigin()
	_ = built.SetOrigin(nil)
	data, err := built.MarshalJSON()
	object := &Object{inputs: slices.Clone(k.inputs), borrowed: true}
	if err == nil {
		err = object.UnmarshalJSON(data)
	}
	if err != nil {
		return nil, err
	}
	redact.Learn(object.Object)
	// The outermost kustomization has the last word.
	slices.Reverse(object.inputs)
	object.Position = Position{k.checkout, kustomizationIn(k.checkout, k.Source.Path), 1}
	if origin != nil {
		name := path.Join(k.Source.Path, cmp.Or(origin.Path, origin.ConfiguredIn))
		candidates, inflated := k.inflated[name]
		if !inflated {
			candidates, object.Position.Path = k.checkout.parsed(name).objects, name
		}
		if written := closestByName(candidates, object); written != nil {
			object.Position, object.node, object.borrowed = written.Position, written.node, written.borrowed
			object.inputs = append(slices.Clone(written.inputs), object.inputs...)
		}
	}
	return object, nil
}

// closestByName finds an object again after Kustomize has added to its name.
func closestByName(candidates []*Object, built *Object) *Object {
	var best *Object
	fit := func(candidate *Object) int {
		if !strings.Contains(built.GetName(), candidate.GetName()) {
			return -1
		}
		return len(candidate.GetName())
	}
	for _, candidate := range candidates {
		if candidate.GetKind() == built.GetKind() && (best == nil || fit(candidate) > fit(best)) {
			best = candidate
		}
	}
	return best
}
