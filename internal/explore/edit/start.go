// Package edit makes edits of Kubernetes objects from their schemas, and finds out what each should give.
package edit

import (
	"context"
	_ "embed"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

type object = scenario.Object

// Start is an object from which edits begin. It names no namespace.
type Start struct {
	Object object
	// Definition is the CustomResourceDefinition of a custom kind.
	Definition object
	// App names the user's Application that has the object. Such an object is edited as it is, and nothing is added to it first.
	App string
	// Rules are that app's ignore rules for it.
	Rules []object
}

// Kind is the object's.
func (s Start) Kind() string { return scenario.RefTo(s.Object).Kind }

//go:embed starts.yaml
var startsFile []byte

// BuiltIn returns a small object of each common kind, and one of a custom kind.
func BuiltIn() ([]Start, error) {
	documents, err := yamlfile.Parse("starts.yaml", startsFile)
	if err != nil {
		return nil, err
	}
	starts := make([]Start, len(documents))
	for i, document := range documents {
		starts[i].Object = yamlfile.ManifestValue(document).(object)
	}
	// The file ends with the custom object and its definition.
	last := len(starts) - 1
	starts[last-1].Definition = starts[last].Object
	return starts[:last], nil
}

// Subject is a start that a cluster accepts, with its schema.
type Subject struct {
	Start
	Resource kube.Kind
	schema   *schema
}

// Fields counts the fields of the subject's kind that an edit could reach.
func (s *Subject) Fields() int { return s.schema.size }

// Define gives a cluster the custom kinds of some starts.
func Define(ctx context.Context, cluster *kube.Client, starts []Start) error {
	var defined []scenario.Ref
	for _, start := range lists.Where(starts, func(start Start) bool { return start.Definition != nil }) {
		ref := scenario.RefTo(start.Definition)
		if slices.Contains(defined, ref) {
			continue
		}
		defined = append(defined, ref)
		// A definition that is refused shows when its objects are.
		if err := define(ctx, cluster, start.Definition); err != nil && !IsRefusal(err) {
			return err
		}
	}
	return nil
}

func define(ctx context.Context, cluster *kube.Client, definition object) error {
	live, err := cluster.Dynamic.Resource(kube.Definitions).Create(ctx, &unstructured.Unstructured{Object: definition}, metav1.CreateOptions{})
	if err == nil {
		live, err = cluster.AwaitDefinition(ctx, live.GetName())
	}
	if established, _ := kube.Condition(live, "Established"); err != nil || established != "True" {
		return err
	}
	return cluster.AwaitServed(ctx, definition)
}
