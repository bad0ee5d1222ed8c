package repo

import (
	"cmp"
	"fmt"
	"path/filepath"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Argo CD's own kinds.
const (
	KindApplication    = "Application"
	KindApplicationSet = "ApplicationSet"
	KindAppProject     = "AppProject"
)

// Argo CD's annotations.
const (
	SyncOptions    = "argocd.argoproj.io/sync-options"
	CompareOptions = "argocd.argoproj.io/compare-options"
	Hook           = "argocd.argoproj.io/hook"
)

// Position is a place in a user's file.
type Position struct {
	// Checkout is nil for a file that a flag names.
	Checkout *Checkout
	// Path has slashes and starts at the checkout. Without a checkout it is as the user gave it.
	Path string
	// Line counts from 1. It is 0 for a whole file or folder.
	Line int
}

// File returns the path from the working folder.
func (p Position) File() string {
	if p.Checkout == nil {
		return p.Path
	}
	return filepath.Join(p.Checkout.Dir, p.Path)
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File()
	}
	return fmt.Sprintf("%s:%d", p.File(), p.Line)
}

func (p Position) atLine(line int) Position {
	p.Line = line
	return p
}

// Object is a Kubernetes object and where it comes from. Objects are shared: copy one before changing it.
// As in Git, its namespace may be empty.
type Object struct {
	unstructured.Unstructured
	// Position is where the object, or its template, starts. For an object of a remote chart it is the
	// place that names the chart.
	Position Position

	// node is the object as written; it is nil where the file is a Helm template.
	node *yaml.Node
	// inputs are the other files that shaped it: values and patches.
	inputs []*file
	// template is the ApplicationSet that generated it.
	template *Object
	// borrowed is true where Position is not the object's own text.
	borrowed bool
}

// Ref is Kind/name.
func (o *Object) Ref() string { return o.GetKind() + "/" + o.GetName() }

// Group is the API group, and empty for the core one.
func (o *Object) Group() string { return o.GroupVersionKind().Group }

// IsArgo tells whether the object is of one of Argo CD's own kinds.
func (o *Object) IsArgo(kind string) bool { return o.GetKind() == kind && o.Group() == "argoproj.io" }

// Annotation returns one annotation, even where another is not a string.
func (o *Object) Annotation(key string) string {
	return kube.Text(o.Object, "metadata", "annotations", key)
}

// Options splits an annotation that holds a list with commas, such as sync options.
func (o *Object) Options(annotation string) []string {
	return lists.CommaSeparated(o.Annotation(annotation))
}

// IsHook tells whether the object is run at each sync, or never, and so is not compared.
func (o *Object) IsHook() bool { return o.Annotation(Hook) != "" || o.Annotation("helm.sh/hook") != "" }

// Value returns the field that keys and list indexes lead to, or nil.
func (o *Object) Value(path ...string) any { return valueAt(o.Object, path) }

// Defines returns the kind, with its group, that a CustomResourceDefinition defines.
func (o *Object) Defines() string {
	return kube.Text(o.Object, "spec", "names", "kind") + "." + kube.Text(o.Object, "spec", "group")
}

// IsWritten is true for an object that stands as plain YAML or JSON in one of the user's files.
func (o *Object) IsWritten() bool { return o.node != nil && !o.borrowed }

// ScaleTarget returns the Kind/name of the workload that an autoscaler scales, and "" for any other object.
func (o *Object) ScaleTarget() string {
	kind, _ := o.Value("spec", "scaleTargetRef", "kind").(string)
	name, _ := o.Value("spec", "scaleTargetRef", "name").(string)
	switch {
	case o.GetKind() == "HorizontalPodAutoscaler":
		return kind + "/" + name
	case o.GetKind() == "ScaledObject" && o.Group() == "keda.sh":
		return cmp.Or(kind, "Deployment") + "/" + name
	}
	return ""
}

// MakeRepeatable takes out what would keep copies of the object from being deployed side by side, and synced twice.
func (o *Object) MakeRepeatable() {
	switch o.GroupVersionKind().GroupKind().String() {
	case "Service":
		if o.Value("spec", "clusterIP") != "None" {
			unstructured.RemoveNestedField(o.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(o.Object, "spec", "clusterIPs")
		}
		for _, port := range kube.Mappings(o.Object, "spec", "ports") {
			delete(port, "nodePort")
		}
	// It would be gone before the second sync.
	case "Job.batch":
		unstructured.RemoveNestedField(o.Object, "spec", "ttlSecondsAfterFinished")
	}
}
