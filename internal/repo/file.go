package repo

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

const (
	maxFileSize = 16 << 20
	// An export holds every Application with its status.
	maxExportSize = 128 << 20
)

// file is a parsed YAML or JSON file. Whatever is not a Kubernetes object is in documents alone.
type file struct {
	at        Position
	text      string
	documents []*yaml.Node
	objects   []*Object
	problems  []Problem
	// lines is the text, split on first use.
	lines func() []string
}

func parseFile(at Position, data []byte) *file {
	text, documents, faults := yamlfile.ParseEach(at.Path, data)
	f := &file{at: at, text: text, documents: documents, lines: sync.OnceValue(func() []string { return strings.Split(text, "\n") })}
	for _, fault := range faults {
		f.problems = append(f.problems, Problem{at.atLine(fault.Line), fault.Message})
	}
	for _, root := range documents {
		value := yamlfile.Unstructured(root)
		redact.Learn(value)
		f.addObjects(root, value)
	}
	slices.SortStableFunc(f.problems, func(a, b Problem) int { return a.Position.Line - b.Position.Line })
	return f
}

func (f *file) addObjects(node *yaml.Node, value any) {
	node = cmp.Or(node.Alias, node)
	if list, ok := value.([]any); ok {
		for i, item := range list {
			f.addObjects(node.Content[i], item)
		}
		return
	}
	fields, _ := value.(map[string]any)
	object := &Object{Unstructured: unstructured.Unstructured{Object: fields}, node: node}
	if items, isList := fields["items"]; isList && (object.GetKind() == "" || strings.HasSuffix(object.GetKind(), "List")) {
		_, itemsNode := yamlfile.Child(node, "items")
		f.addObjects(itemsNode, items)
		return
	}
	// 'argocd app list -o yaml' leaves out the type of its Applications.
	untyped := object.GetKind() == "" && object.GetAPIVersion() == ""
	if untyped && object.Value("spec", "destination") != nil && object.Value("status", "sync") != nil {
		object.SetGroupVersionKind(argocd.Applications.GroupVersion().WithKind(KindApplication))
	}
	if fault := kindFault(object); fault != "" {
		f.problems = append(f.problems, Problem{f.at.atLine(node.Line), fault})
	} else if object.GetKind() != "" && object.GetAPIVersion() != "" {
		object.Position = f.at.atLine(node.Line)
		f.objects = append(f.objects, object)
	}
}

// kindsLookedFor is keyed by group.
var kindsLookedFor = map[string][]string{
	"apps":        {"Deployment", "StatefulSet"},
	"argoproj.io": {KindApplication, KindApplicationSet, KindAppProject},
	"autoscaling": {"HorizontalPodAutoscaler"},
	"batch":       {"Job"},
}

// kindFault reports a missing or misspelt kind, for which the object would otherwise be passed over.
func kindFault(object *Object) string {
	kind := object.GetKind()
	if kind == "" && object.GetAPIVersion() != "" && object.GetName() != "" && object.Group() != kustomizeGroup {
		return "the object has no kind"
	}
	for _, meant := range kindsLookedFor[object.Group()] {
		if kind != meant && strings.EqualFold(strings.Trim(norm.NFKC.String(kind), " ."), meant) {
			return fmt.Sprintf("%q is not a kind; write %s", kind, meant)
		}
	}
	return ""
}

var templateMarks = regexp.MustCompile(`\{\{|\{%|<%|(?m)^\s*[%$]\{`)

// isTemplate tells a file that some other tool fills in from one that is broken.
func (f *file) isTemplate() bool { return len(f.problems) > 0 && templateMarks.MatchString(f.text) }

// looksLikeManifest is the test by which Argo CD decides whether a file that does not parse fails the app.
func (f *file) looksLikeManifest() bool {
	return f.text == "" || strings.HasSuffix(f.at.Path, ".json") && strings.Contains(f.text, `"apiVersion"`) ||
		strings.Contains(f.text, "apiVersion:") && strings.Contains(f.text, "kind:") && strings.Contains(f.text, "metadata:")
}

// decode fills a typed value from the first document, if there is one.
func (f *file) decode(into any) error {
	if len(f.problems) > 0 {
		return errors.New(f.problems[0].Message)
	}
	if len(f.documents) == 0 {
		return nil
	}
	return convert(yamlfile.Unstructured(f.documents[0]), into)
}

// decodeText is decode for YAML that stands in a field of another file.
func decodeText(text string, into any) error { return parseFile(Position{}, []byte(text)).decode(into) }

// convert fills a typed value from decoded YAML.
func convert(from, into any) error {
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found, _, _ := strings.Cut(mismatch.Value, " ")
		return fmt.Errorf("%s has the wrong type (%s); see Argo CD's reference for that field", mismatch.Field, found)
	}
	return err
}
