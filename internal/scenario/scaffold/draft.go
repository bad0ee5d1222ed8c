package scaffold

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// draft sorts pasted objects into the parts of a scenario, and notes whatever it leaves out.
type draft struct {
	apps, sets, manifests []object
	settings              object
	notes                 []string
}

func (d *draft) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

func (d *draft) add(pasted object) error {
	ref := scenario.RefTo(pasted)
	argo := ref.Group == argocd.Applications.Group
	switch {
	case new(scenario.Ref).UnmarshalText([]byte(ref.Kind)) != nil, ref.Kind != "Application" && strings.EqualFold(ref.Kind, "Application"):
		return fmt.Errorf("%q is not a kind; spell it as Kubernetes does, such as Application or ConfigMap", ref.Kind)
	case argo && ref.Kind == "Application":
		d.apps = append(d.apps, pasted)
	case argo && ref.Kind == "ApplicationSet":
		d.sets = append(d.sets, pasted)
	case ref.String() == "ConfigMap/argocd-cm":
		d.addSettings(pasted, "config", "resource.", "application.instanceLabelKey", "application.resourceTrackingMethod", "installationID",
			"helm.enable", "helm.valuesFileSchemes", "jsonnet.enable", "kustomize.enable")
	case ref.String() == "ConfigMap/argocd-cmd-params-cm":
		d.addSettings(pasted, "params", "controller.diff.", "controller.ignore.", "controller.resource.", "controller.self.heal.", "controller.sync.")
	case argo && ref.Kind == "AppProject", ref.String() == "ConfigMap/argocd-rbac-cm", ref.String() == "Secret/argocd-secret",
		(&unstructured.Unstructured{Object: pasted}).GetLabels()["argocd.argoproj.io/secret-type"] != "":
		d.note("%s %q was left out, since it is about your own clusters, repositories or accounts; if it matters, add it with an apply step", ref.Kind, ref.Name)
	case ref.Kind == "Secret":
		d.note("the scenario holds the values of Secret %q; replace them before you share it", ref.Name)
		fallthrough
	default:
		d.manifests = append(d.manifests, d.withoutAssignedFields(pasted))
	}
	return nil
}

// addSettings takes the keys with these beginnings. The others hold logins and addresses, or name programs to run.
func (d *draft) addSettings(configMap object, field string, beginnings ...string) {
	data, _ := configMap["data"].(object)
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if slices.ContainsFunc(beginnings, func(start string) bool { return strings.HasPrefix(key, start) }) {
			d.settings = scenario.Merge(d.settings, object{field: object{key: data[key]}})
		} else {
			d.note("the setting %q was left out, since only those for comparing and syncing are taken; if it matters, add it to settings.%s", key, field)
		}
	}
}

// assignedFields holds, by kind, the paths of what a cluster assigns and another cluster would refuse or never find.
var assignedFields = map[string][]string{
	"Service":               {"spec clusterIP", "spec clusterIPs", "spec healthCheckNodePort"},
	"Pod":                   {"spec nodeName"},
	"PersistentVolumeClaim": {"spec volumeName", "metadata annotations pv.kubernetes.io/bind-completed"},
	"Job": {
		"spec selector", "spec template metadata labels controller-uid", "spec template metadata labels batch.kubernetes.io/controller-uid",
	},
}

func (d *draft) withoutAssignedFields(manifest object) object {
	ref := scenario.RefTo(manifest)
	// A headless Service and a Job's manual selector are the author's choice.
	if spec, _ := manifest["spec"].(object); spec["clusterIP"] == "None" || spec["manualSelector"] == true {
		return manifest
	}
	for _, text := range assignedFields[ref.Kind] {
		path := strings.Fields(text)
		if _, given, _ := unstructured.NestedFieldNoCopy(manifest, path...); given {
			unstructured.RemoveNestedField(manifest, path...)
			d.note("%s of %s %q was left out, since each cluster assigns its own", strings.Join(path, "."), ref.Kind, ref.Name)
		}
	}
	return manifest
}

// application returns the scenario's part of an Application. The name, the cluster and the project are the harness's.
func (d *draft) application() (object, error) {
	fromSet := len(d.apps) == 0 && len(d.sets) > 0
	for _, set := range d.sets {
		d.note("ApplicationSet %q was left out, with its generators and any templatePatch, in favour of one Application; to play the set itself, commit it", scenario.RefTo(set).Name)
		if fromSet {
			d.note("its template stands for that Application")
			template, _, _ := unstructured.NestedFieldNoCopy(set, "spec", "template")
			app, _ := template.(object)
			d.apps = append(d.apps, app)
		}
	}
	switch {
	case len(d.apps) > 1:
		return nil, fmt.Errorf("the files hold %d Applications; keep the one that shows the fault", len(d.apps))
	case len(d.apps) == 0 && len(d.manifests) == 0:
		return nil, errors.New("the files hold no Application and no manifest; paste at least one")
	case len(d.apps) == 0:
		return object{"spec": object{"syncPolicy": object{"automated": object{"selfHeal": true, "prune": true}}}}, nil
	}
	app := scenario.Merge(d.apps[0], object{
		"apiVersion": nil, "kind": nil, "operation": nil,
		"metadata": object{"name": nil, "generateName": nil, "namespace": nil, "labels": nil},
		"spec":     object{"destination": object{"server": nil, "name": nil}},
	})
	spec := app["spec"].(object)
	if project := spec["project"]; project != nil && project != "default" {
		d.note("the project %s was left out in favour of the project default; if it matters, apply its AppProject and name it", jq.Format(project))
	}
	delete(spec, "project")
	if err := d.chooseSource(spec); err != nil {
		return nil, err
	}
	if fromSet && strings.Contains(scenario.Setup{Application: app}.Destination(), "{{") {
		d.note("the template's destination namespace was left out, since a generator fills it in; the scenario gets a fresh one")
		delete(spec, "destination")
	}
	if fromSet && strings.Contains(jq.Format(app), "{{") {
		return nil, errors.New("the ApplicationSet's template holds {{parameters}} that only its generators can fill in; " +
			"paste one of its Applications, from 'kubectl get application NAME -o yaml'")
	}
	maps.DeleteFunc(spec, isEmpty)
	maps.DeleteFunc(app, isEmpty)
	return app, nil
}

func isEmpty(_ string, value any) bool { return jq.Equal(value, object{}) }

// chooseSource keeps the Application's sources whole, unless manifests take their place.
func (d *draft) chooseSource(spec object) error {
	fields := slices.DeleteFunc([]string{"source", "sources", "sourceHydrator"}, func(field string) bool { return spec[field] == nil })
	switch {
	case len(d.manifests) > 0:
		for _, field := range fields {
			delete(spec, field)
			d.note("spec.%s was left out, with any Helm or Kustomize settings and $values files, since the pasted manifests stand for "+
				"what it renders; to keep it, give the Application without manifests", field)
		}
	case len(fields) == 0:
		return errors.New("the Application has no source, and so nothing to sync; give its manifests too")
	default:
		d.note("no manifests were given, so the Application keeps its own spec.%s, which Argo CD will fetch without credentials", fields[0])
	}
	return nil
}
