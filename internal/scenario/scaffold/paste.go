package scaffold

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

type object = scenario.Object

// Paste is a file of objects, as copied from a bug report or from kubectl.
type Paste struct {
	Name string
	Data []byte
}

// FromPastes returns a scenario which asserts that the pasted objects sync and stay quiet, and notes for its author.
func FromPastes(name string, pastes []Paste) (text []byte, notes []string, err error) {
	var apps, manifests []object
	for _, paste := range pastes {
		objects, err := parse(paste)
		if err != nil {
			return nil, nil, err
		}
		for _, each := range objects {
			switch ref := scenario.RefTo(each); {
			case new(scenario.Ref).UnmarshalText([]byte(ref.Kind)) != nil, ref.Kind != "Application" && strings.EqualFold(ref.Kind, "Application"):
				return nil, nil, fmt.Errorf("%s: %q is not a kind; spell it as Kubernetes does, such as Application or ConfigMap", paste.Name, ref.Kind)
			case ref.Group == argocd.Applications.Group && ref.Kind == "Application":
				apps = append(apps, each)
			case ref.Group == argocd.Applications.Group && (ref.Kind == "AppProject" || ref.Kind == "ApplicationSet"):
				notes = append(notes, fmt.Sprintf("%s %q was left out; a scenario has one Application, in the project default", ref.Kind, ref.Name))
			case ref.Kind == "Secret":
				notes = append(notes, fmt.Sprintf("the scenario holds the values of Secret %q; replace them before you share it", ref.Name))
				fallthrough
			default:
				manifests = append(manifests, withoutServerFields(each))
			}
		}
	}
	switch {
	case len(apps) > 1:
		return nil, nil, fmt.Errorf("the files hold %d Applications; keep the one that shows the fault", len(apps))
	case len(apps) == 0 && len(manifests) == 0:
		return nil, nil, errors.New("the files hold no Application and no manifest; paste at least one")
	case len(apps) == 0:
		apps = []object{{"spec": object{"syncPolicy": object{"automated": object{"selfHeal": true, "prune": true}}}}}
	case len(manifests) == 0:
		notes = append(notes, "no manifests were given, so the Application keeps its own source, which Argo CD will fetch")
	}
	if text, err = write(name, applicationPart(apps[0], len(manifests) == 0), manifests); err != nil {
		return nil, nil, err
	}
	if _, err := scenario.Parse(name+".yaml", text, nil); err != nil {
		return nil, nil, fmt.Errorf("these files make no valid scenario: %w", err)
	}
	return text, notes, nil
}

var fence = regexp.MustCompile("^(?:```+|~~~+) *([\\w-]*)\\s*$")

// parse reads only what is fenced as YAML, JSON or nothing if the text is Markdown. Line numbers stay as they were.
func parse(paste Paste) ([]object, error) {
	text, err := yamlfile.Normalise(paste.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", paste.Name, err)
	}
	lines := strings.Split(string(text), "\n")
	fenced, wanted := false, !slices.ContainsFunc(lines, fence.MatchString)
	for i, line := range lines {
		if parts := fence.FindStringSubmatch(line); parts != nil {
			lines[i], fenced = "---", !fenced
			wanted = fenced && slices.Contains([]string{"", "yaml", "yml", "json"}, strings.ToLower(parts[1]))
		} else if !wanted {
			lines[i] = ""
		}
	}
	text = []byte(strings.Join(lines, "\n"))
	documents, err := yamlfile.Parse(paste.Name, text)
	if err != nil {
		return nil, err
	}
	// Objects pasted without --- between them repeat their keys, and all but the last would be lost.
	for _, document := range documents {
		if err := yamlfile.Decode(paste.Name, document, new(any)); err != nil {
			return nil, err
		}
	}
	return scenario.ParseObjects(paste.Name, text)
}

// withoutServerFields drops what a cluster added to an object that was copied from it.
func withoutServerFields(live object) object {
	cleaned := scenario.Merge(live, object{"status": nil, "metadata": object{
		"uid": nil, "resourceVersion": nil, "generation": nil, "creationTimestamp": nil, "managedFields": nil, "selfLink": nil, "ownerReferences": nil,
		"annotations": object{
			"kubectl.kubernetes.io/last-applied-configuration": nil, "deployment.kubernetes.io/revision": nil,
			"argocd.argoproj.io/tracking-id": nil, argocd.RefreshAnnotation: nil,
		},
	}})
	if metadata := cleaned["metadata"].(object); len(metadata["annotations"].(object)) == 0 {
		delete(metadata, "annotations")
	}
	return cleaned
}

// applicationPart keeps what bears on syncing, and leaves the cluster and the project to the harness.
func applicationPart(app object, keepSource bool) object {
	part := object{}
	paths := [][]string{
		{"metadata", "annotations"}, {"metadata", "finalizers"},
		{"spec", "destination", "namespace"}, {"spec", "ignoreDifferences"}, {"spec", "syncPolicy"},
	}
	if keepSource {
		paths = append(paths, []string{"spec", "source"}, []string{"spec", "sources"})
	}
	app = withoutServerFields(app)
	for _, path := range paths {
		value, _, _ := unstructured.NestedFieldNoCopy(app, path...)
		if value == nil {
			continue
		}
		for _, key := range slices.Backward(path[1:]) {
			value = object{key: value}
		}
		part = scenario.Merge(part, object{path[0]: value})
	}
	return part
}
