package scenario

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"strings"
	"time"

	k8sjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
)

// CaseLabel marks a case's further Applications, projects and sets, which share a namespace with those of other cases.
const CaseLabel = "argocd-conformance/case"

// Site is where a case is played. It fills in what a scenario's objects leave to the harness.
type Site struct {
	// Case is the value of CaseLabel.
	Case string
	// Namespace is the case's own, and ArgoCD that of its Argo CD.
	Namespace, ArgoCD string
	// Visit is the name of the run's visit, in a cluster that is someone else's. Its project stands in for the default one.
	Visit string
	// Retry is the timer of that name.
	Retry *time.Duration
	// Address gives what scenario://NAME stands for.
	Address func(name string) (string, error)
}

// Own returns the whole of an Application that the harness creates. Its destination is always one of the test clusters.
func (s Site) Own(name string, part Object) (Object, error) {
	app := clone(Merge(part, Object{
		"apiVersion": argocd.Applications.GroupVersion().String(), "kind": "Application", "metadata": Object{"name": name, "namespace": nil},
	}))
	s.fillRetry(below(app, "spec"))
	return s.EditedOwn(app)
}

// EditedOwn is Own for such an Application after an edit.
func (s Site) EditedOwn(app Object) (Object, error) {
	app = clone(app)
	s.fillApp(app)
	app, err := s.withAddresses(app)
	if err != nil {
		return nil, err
	}
	destination := kube.Mapping(app, "spec", "destination")
	// A case that has no second cluster cannot name its server either.
	second, _ := s.Address(SecondCluster)
	switch name := destination["name"]; {
	case destination["server"] == second && second != "":
		delete(destination, "name")
	case name == SecondCluster || name == argocd.InClusterName:
		delete(destination, "server")
	default:
		delete(destination, "name")
		destination["server"] = argocd.InCluster
	}
	return app, nil
}

// Edited returns a live object with what an edit has left out of it.
func (s Site) Edited(object Object) (Object, error) {
	if ref := RefTo(object); !ref.IsArgoCDs() || ref.Kind != "Application" || isOrdinary(object) {
		return s.Object(object)
	}
	object = clone(object)
	s.fillApp(object)
	return s.withAddresses(object)
}

// Object returns a manifest as it goes to the cluster.
func (s Site) Object(manifest Object) (Object, error) { return s.withAddresses(s.filled(manifest)) }

var argoCDNamespaceField = regexp.MustCompile(`(?m)(\bnamespace["']?:[ \t]*["']?)` + ArgoCDNamespace + `(["',}\s]|$)`)

// Files returns a commit's files as they go to the repository. Those that need nothing stay as they were written.
func (s Site) Files(files map[string]gitserver.File) (map[string]gitserver.File, error) {
	filled := tree(maps.Clone(files))
	for name, file := range files {
		if bytes.Contains(file.Data, []byte("argo")) {
			if err := s.fillFile(filled, name); err != nil {
				return nil, err
			}
		}
		file, err := filled[name], error(nil)
		if file.Data, err = s.replaceAddresses(file.Data); err != nil {
			return nil, err
		}
		filled[name] = file
	}
	return filled, nil
}

func (s Site) fillFile(files tree, name string) error {
	file := files[name]
	objects, changed := PlainManifests(name, file.Data), false
	for i, object := range objects {
		objects[i] = s.filled(object)
		changed = changed || !jq.Equal(objects[i], clone(object))
	}
	if changed {
		return files.write(name, objects...)
	}
	// A template or a kustomization can only be changed as text.
	if objects == nil {
		file.Data = argoCDNamespaceField.ReplaceAll(file.Data, []byte("${1}"+s.ArgoCD+"${2}"))
		files[name] = file
	}
	return nil
}

func (s Site) filled(manifest Object) Object {
	object, target := clone(manifest), targetOf(manifest)
	if target.InArgoCD() {
		below(object, "metadata")["namespace"] = s.ArgoCD
	}
	if target.Namespace == ordinary {
		below(object, "metadata")["namespace"] = s.Namespace
	}
	if !target.Ref.IsArgoCDs() || isOrdinary(object) {
		return object
	}
	switch spec := below(object, "spec"); target.Ref.Kind {
	case "Application":
		s.fillFurther(object)
	case "ApplicationSet":
		s.fillFurther(below(spec, "template"))
		fillGenerators(spec)
	case "AppProject":
		for _, destination := range kube.Mappings(spec, "destinations") {
			s.fillDestination(destination)
		}
	}
	below(object, "metadata", "labels")[CaseLabel] = s.Case
	s.markVisit(object)
	return object
}

func (s Site) markVisit(object Object) {
	if s.Visit != "" {
		below(object, "metadata", "labels")[backend.RunLabel] = s.Visit
	}
}

// fillFurther takes an Application or a set's template.
func (s Site) fillFurther(app Object) {
	below(app, "metadata", "labels")[CaseLabel] = s.Case
	s.fillApp(app)
	if spec := below(app, "spec"); kube.Mapping(spec, "syncPolicy", "automated") != nil {
		s.fillRetry(spec)
	}
}

func (s Site) fillApp(app Object) {
	s.markVisit(app)
	spec := below(app, "spec")
	setDefault(spec, "project", argocd.DefaultProject)
	if s.Visit != "" && (spec["project"] == argocd.DefaultProject || spec["project"] == "") {
		spec["project"] = s.Visit
	}
	s.fillDestination(below(spec, "destination"))
	sources := kube.Mappings(spec, "sources")
	if spec["sourceHydrator"] != nil {
		sources = append(sources, below(spec, "sourceHydrator", "drySource"))
	}
	if spec["sources"] == nil && spec["sourceHydrator"] == nil || spec["source"] != nil {
		sources = append(sources, below(spec, "source"))
	}
	for _, source := range sources {
		if source["chart"] != nil {
			setDefault(source, "repoURL", scheme+HelmRepo)
			continue
		}
		setDefault(source, "repoURL", scheme+OwnRepo)
		if strings.HasPrefix(kube.Text(source, "repoURL"), scheme) {
			setDefault(source, "targetRevision", gitserver.DefaultBranch)
			if source["ref"] == nil {
				setDefault(source, "path", ".")
			}
		}
	}
}

func (s Site) fillDestination(destination Object) {
	if destination["name"] == nil {
		setDefault(destination, "server", argocd.InCluster)
	}
	setDefault(destination, "namespace", s.Namespace)
	if destination["namespace"] == ArgoCDNamespace {
		destination["namespace"] = s.ArgoCD
	}
}

func (s Site) fillRetry(spec Object) {
	if s.Retry != nil {
		setDefault(below(spec, "syncPolicy"), "retry", Object{"limit": 1, "backoff": Object{"duration": s.Retry.String(), "factor": 1}})
	}
}

func fillGenerators(parent Object) {
	for _, generator := range kube.Mappings(parent, "generators") {
		if git := kube.Mapping(generator, "git"); git != nil {
			setDefault(git, "repoURL", scheme+OwnRepo)
			setDefault(git, "revision", gitserver.DefaultBranch)
		}
		fillGenerators(kube.Mapping(generator, "matrix"))
		fillGenerators(kube.Mapping(generator, "merge"))
	}
}

// JSON encodes an object that is no manifest.
func (s Site) JSON(object Object) ([]byte, error) { return s.replaceAddresses(asJSON(object)) }

func (s Site) withAddresses(object Object) (Object, error) {
	text, err := json.Marshal(object)
	if err != nil || !address.Match(text) {
		return object, err
	}
	if text, err = s.replaceAddresses(text); err != nil {
		return nil, err
	}
	var replaced Object
	err = k8sjson.Unmarshal(text, &replaced)
	return clone(replaced), err
}

func (s Site) replaceAddresses(text []byte) (_ []byte, err error) {
	return address.ReplaceAllFunc(text, func(found []byte) []byte {
		meant, unknown := s.Address(strings.TrimPrefix(string(found), scheme))
		err = errors.Join(err, unknown)
		return []byte(cmp.Or(meant, string(found)))
	}), err
}

func clone(object Object) Object { return jq.Plain(object).(Object) }

// below returns the mapping at a path, and makes it if it is missing. Anything else that stands there is left for Argo CD to refuse.
func below(object Object, path ...string) Object {
	for _, key := range path {
		setDefault(object, key, Object{})
		inner, isMapping := object[key].(Object)
		if !isMapping {
			return Object{}
		}
		object = inner
	}
	return object
}

func setDefault(object Object, key string, value any) {
	if object[key] == nil {
		object[key] = value
	}
}
