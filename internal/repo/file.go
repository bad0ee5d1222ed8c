package repo

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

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
}

var documentStart = regexp.MustCompile(`(?m)^---(?:[ \t].*)?$`)

// parseFile parses each document alone, so that a broken one does not hide the rest.
func parseFile(at Position, data []byte) *file {
	f := &file{at: at}
	normal, err := yamlfile.Normalise(data)
	if err != nil {
		f.problems = append(f.problems, Problem{at, err.Error()})
		return f
	}
	text := string(normal)
	f.text = text
	start, linesBefore := 0, 0
	for _, marker := range append(documentStart.FindAllStringIndex(text, -1), []int{len(text)}) {
		part := text[start:marker[0]]
		if !onlyDirectives(part) {
			f.parseDocuments(part, linesBefore)
		}
		start, linesBefore = marker[0], linesBefore+strings.Count(part, "\n")
	}
	return f
}

func onlyDirectives(part string) bool {
	for line := range strings.Lines(part) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && line[0] != '%' {
			return false
		}
	}
	return true
}

func (f *file) parseDocuments(text string, linesBefore int) {
	for _, part := range splitJSONStream(text) {
		decoder := yaml.NewDecoder(strings.NewReader(part))
		for {
			var document yaml.Node
			err := decoder.Decode(&document)
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil {
				f.problems = append(f.problems, syntaxProblem(f.at, linesBefore, err))
				return
			}
			shiftLines(&document, linesBefore)
			f.add(document.Content[0])
		}
		linesBefore += strings.Count(part, "\n")
	}
}

func (f *file) add(root *yaml.Node) {
	value, err := decodeNode(root)
	if err != nil {
		f.problems = append(f.problems, Problem{f.at.atLine(root.Line), err.Error()})
		return
	}
	f.documents = append(f.documents, root)
	f.addObjects(root, value)
}

func (f *file) addObjects(node *yaml.Node, value any) {
	node = resolveAlias(node)
	if list, ok := value.([]any); ok && node != nil {
		for i, item := range list {
			f.addObjects(node.Content[i], item)
		}
		return
	}
	fields, _ := value.(map[string]any)
	object := &Object{Unstructured: unstructured.Unstructured{Object: fields}, Tool: Plain, node: node}
	if items, isList := fields["items"]; isList && (object.GetKind() == "" || strings.HasSuffix(object.GetKind(), "List")) {
		_, itemsNode := child(node, "items")
		f.addObjects(itemsNode, items)
		return
	}
	if _, hasSpec := fields["spec"].(map[string]any); hasSpec && object.GetKind() == "" && object.GetAPIVersion() == "" {
		object = asExportedByArgoCLI(object)
	}
	if fault := kindFault(object); fault != "" && node != nil {
		f.problems = append(f.problems, Problem{f.at.atLine(node.Line), fault})
	} else if object.GetKind() != "" && object.GetAPIVersion() != "" && node != nil {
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

// kindFault keeps a slip of the pen from making an object vanish in silence.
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

// asExportedByArgoCLI restores the type that 'argocd app list -o yaml' leaves out.
func asExportedByArgoCLI(object *Object) *Object {
	_, hasDestination, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "destination")
	_, hasStatus, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "sync")
	if hasDestination && hasStatus {
		object.SetAPIVersion("argoproj.io/v1alpha1")
		object.SetKind(KindApplication)
	}
	return object
}

func shiftLines(node *yaml.Node, by int) {
	node.Line += by
	for _, inner := range node.Content {
		shiftLines(inner, by)
	}
}

var syntaxError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

func syntaxProblem(at Position, linesBefore int, err error) Problem {
	parts := syntaxError.FindStringSubmatch(err.Error())
	if parts == nil {
		return Problem{at.atLine(linesBefore + 1), "not valid YAML"}
	}
	line, _ := strconv.Atoi(parts[1])
	cause := parts[2]
	switch {
	case strings.HasPrefix(cause, "unknown anchor"):
		// The anchor's name may be a password that starts with a star.
		cause = "a value starts with * but names no anchor; put it in quotes"
	case strings.Contains(cause, "cannot start any token"):
		cause += "; indent with spaces, not tabs, and quote a value that starts with @, % or `"
	}
	return Problem{at.atLine(linesBefore + max(line, 1)), fmt.Sprintf("not valid YAML: %s", cause)}
}

var templateMarks = regexp.MustCompile(`\{\{|\{%|<%|(?m)^\s*[%$]\{`)

// isTemplate tells a file that some other tool fills in from one that is broken.
func (f *file) isTemplate() bool { return len(f.problems) > 0 && templateMarks.MatchString(f.text) }

// looksLikeManifest is the test by which Argo CD decides whether a file that does not parse fails the app.
func (f *file) looksLikeManifest() bool {
	return f.text == "" || strings.HasSuffix(f.at.Path, ".json") && strings.Contains(f.text, `"apiVersion"`) ||
		strings.Contains(f.text, "apiVersion:") && strings.Contains(f.text, "kind:") && strings.Contains(f.text, "metadata:")
}
