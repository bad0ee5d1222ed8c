package scenario

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// UnlistedAnnotation is the Application's annotation for names that names.yaml lacks and that are meant all the same,
// such as those of a newer release. They are separated by commas, and a * at the end of one stands for any ending.
const UnlistedAnnotation = "argocd-conformance/unlisted"

//go:embed names.yaml
var namesFile []byte

type nameLists struct {
	Application    Object   `yaml:"application"`
	Live           Object   `yaml:"live"`
	SyncOptions    []string `yaml:"syncOptions"`
	CompareOptions []string `yaml:"compareOptions"`
	Conditions     []string `yaml:"conditions"`
	Config         []string `yaml:"config"`
	Params         []string `yaml:"params"`
	ControllerEnv  []string `yaml:"controllerEnv"`
}

var argoNames = sync.OnceValue(func() (names nameLists) {
	if err := yaml.Unmarshal(namesFile, &names); err != nil {
		panic(err)
	}
	return names
})

// liveFields are what an Application has in a cluster, beside what its author wrote.
var liveFields = []string{
	"operation", "status", "metadata.uid", "metadata.resourceVersion", "metadata.generation", "metadata.generateName",
	"metadata.creationTimestamp", "metadata.deletionTimestamp", "metadata.deletionGracePeriodSeconds",
	"metadata.managedFields", "metadata.ownerReferences",
}

// spelling refuses names that Argo CD does not know, since it would pass them over without a word.
// It reads a file's own nodes, so that a misspelling is reported once, at its line.
type spelling struct {
	// at is the file, and the line for nodes that have none.
	at       yamlfile.Position
	unlisted []string
	found    *faults
}

// allowing adds what an Application's annotation lists, and more.
func (s spelling) allowing(app any, more ...string) spelling {
	object, _ := app.(Object)
	text, _, _ := unstructured.NestedString(object, "metadata", "annotations", UnlistedAnnotation)
	s.unlisted = slices.Concat(s.unlisted, lists.CommaSeparated(text), more)
	return s
}

func listed(name string, list []string) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		start, open := strings.CutSuffix(entry, "*")
		return entry == name || open && strings.HasPrefix(name, start)
	})
}

func (s spelling) refuse(node *yaml.Node, what, name, cure string) {
	if node.Line > 0 {
		s.at.Line = node.Line
	}
	if !listed(name, s.unlisted) {
		s.found.at(s.at, "unknown %s %q; %s (if you mean it, list it in the Application's annotation %s)", what, name, cure, UnlistedAnnotation)
	}
}

func (s spelling) check(node *yaml.Node, what string, known []string, names ...string) {
	for _, name := range names {
		if !listed(name, known) {
			s.refuse(node, what, name, yamlfile.Suggest(name, known))
		}
	}
}

// scenario checks a scenario, or one of its parts that has fields of the format.
func (s spelling) scenario(node *yaml.Node) {
	for _, entry := range yamlfile.ListedEntries(node) {
		switch value := entry.Value; entry.Key.Value {
		case "application", "createApp":
			s.application(value)
		case "editApp":
			for _, part := range yamlfile.Entries(value) {
				s.application(part.Value, liveFields...)
			}
		case "options":
			s.syncOptions(value)
		case "condition":
			s.check(value, "condition type", argoNames().Conditions, value.Value)
		case "config":
			s.settings(value, argoNames().Config, "params", argoNames().Params)
		case "params":
			s.settings(value, argoNames().Params, "config", argoNames().Config)
		case "controllerEnv":
			s.settings(value, argoNames().ControllerEnv, "params", argoNames().Params)
		case "manifests", "merge":
			s.annotations(value)
		case "insert":
			for _, after := range yamlfile.Entries(value) {
				s.scenario(after.Value)
			}
		case "variants", "steps", "settings", "sync", "apply", "edit", "webhook", "eventually", "consistently", "known", "matching", "app":
			s.scenario(value)
		}
	}
}

func (s spelling) settings(node *yaml.Node, known []string, otherField string, others []string) {
	for _, entry := range yamlfile.Entries(node) {
		if key := entry.Key.Value; listed(key, others) {
			s.refuse(entry.Key, "setting", key, "move it to settings."+otherField)
		} else {
			s.check(entry.Key, "setting", known, key)
		}
	}
}

func (s spelling) application(node *yaml.Node, alsoAllowed ...string) {
	s = s.allowing(yamlfile.Value(node), alsoAllowed...)
	s.fields("", node, argoNames().Application)
	s.annotations(node)
}

func (s spelling) fields(parent string, node *yaml.Node, known Object) {
	for _, entry := range yamlfile.ListedEntries(node) {
		path := parent + entry.Key.Value
		below, isKnown := known[entry.Key.Value]
		switch {
		case !isKnown:
			s.refuse(entry.Key, "field", path, yamlfile.Suggest(entry.Key.Value, slices.Sorted(maps.Keys(known))))
		case path == "spec.syncPolicy.syncOptions":
			s.syncOptions(entry.Value)
		case below != nil:
			s.fields(path+".", entry.Value, below.(Object))
		}
	}
}

func (s spelling) syncOptions(node *yaml.Node) {
	options, isList := yamlfile.Value(node).([]any)
	if !isList && node.ShortTag() != "!!null" {
		options = []any{node.Value}
	}
	for _, option := range options {
		s.check(node, "sync option", argoNames().SyncOptions, fmt.Sprint(option))
	}
}

// annotations checks the options in the annotations of an object, or of each in a list.
func (s spelling) annotations(node *yaml.Node) {
	for _, entry := range yamlfile.ListedEntries(node) {
		switch entry.Key.Value {
		case "metadata", "annotations":
			s.annotations(entry.Value)
		case "argocd.argoproj.io/sync-options":
			s.check(entry.Key, "sync option", argoNames().SyncOptions, lists.CommaSeparated(entry.Value.Value)...)
		case "argocd.argoproj.io/compare-options":
			s.check(entry.Key, "compare option", argoNames().CompareOptions, lists.CommaSeparated(entry.Value.Value)...)
		}
	}
}

// committed checks the plain manifests that a commit adds or changes.
func (s spelling) committed(step Step, before tree) {
	s.at = step.At
	changed := maps.Clone(step.tree())
	maps.DeleteFunc(changed, func(name string, file gitserver.File) bool {
		return sameFile(file, before[name]) || !bytes.Contains(file.Data, []byte("argoproj.io/"))
	})
	for _, place := range changed.objects(".") {
		if ref := RefTo(place.object()); ref.Kind == "Application" && ref.Group == argocd.Applications.Group {
			s.application(s.nodeOf(place.object()), liveFields...)
		} else {
			s.annotations(s.nodeOf(Object{"metadata": place.object()["metadata"]}))
		}
	}
}

// nodeOf returns nodes without lines.
func (s spelling) nodeOf(object Object) *yaml.Node {
	var node yaml.Node
	s.found.add(node.Encode(object))
	return &node
}
