package scaffold

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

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
	var d draft
	for _, paste := range pastes {
		objects, err := parse(paste)
		if err != nil {
			return nil, nil, err
		}
		for _, each := range objects {
			if err := d.add(withoutServerFields(each)); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", paste.Name, err)
			}
		}
	}
	app, err := d.application()
	if err != nil {
		return nil, nil, err
	}
	text, err = d.write(name, app)
	if err != nil {
		return nil, nil, err
	}
	if _, err := scenario.Parse(name+".yaml", text, nil); err != nil {
		return nil, nil, fmt.Errorf("these files make no valid scenario: %w", err)
	}
	return text, d.notes, nil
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
	documents, err := yamlfile.Parse(paste.Name, []byte(strings.Join(lines, "\n")))
	if err != nil {
		return nil, err
	}
	var objects []object
	for _, document := range documents {
		// Objects pasted without --- between them repeat their keys, and all but the last would be lost.
		if err := yamlfile.Decode(paste.Name, document, new(any)); err != nil {
			return nil, err
		}
		if app := bareApplication(yamlfile.ManifestValue(document)); app != nil {
			objects = append(objects, app)
			continue
		}
		more, err := scenario.ObjectsOf(paste.Name, document)
		if err != nil {
			return nil, err
		}
		objects = append(objects, more...)
	}
	return objects, nil
}

// bareApplication completes a spec without a kind, as Argo CD's web interface shows it and reports quote it. Otherwise it is nil.
func bareApplication(value any) object {
	app, _ := value.(object)
	if app["spec"] == nil && app["kind"] == nil {
		app = object{"spec": app}
	}
	spec, _ := app["spec"].(object)
	has := func(field string) bool { return spec[field] != nil }
	if app["kind"] != nil || !slices.ContainsFunc([]string{"source", "sources", "destination", "syncPolicy", "ignoreDifferences"}, has) {
		return nil
	}
	return scenario.Merge(app, object{"apiVersion": argocd.Applications.GroupVersion().String(), "kind": "Application"})
}

// withoutServerFields drops what a cluster added to an object that was copied from it.
func withoutServerFields(live object) object {
	cleaned := scenario.Merge(live, object{"status": nil, "metadata": object{
		"uid": nil, "resourceVersion": nil, "generation": nil, "creationTimestamp": nil, "managedFields": nil, "selfLink": nil, "ownerReferences": nil,
		"deletionTimestamp": nil, "deletionGracePeriodSeconds": nil,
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
