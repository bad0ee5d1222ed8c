package rehearse

import (
	"encoding/json"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
)

// kind is the name of a finding in a report.
type kind string

// The kinds, in the order in which they are told.
const (
	unknown             kind = "unknown"
	syncFailed          kind = "sync-failed"
	generatorFailed     kind = "generator-failed"
	removed             kind = "removed"
	added               kind = "added"
	looping             kind = "looping"
	outOfSync           kind = "out-of-sync"
	syncedUnasked       kind = "synced-unasked"
	ranHooks            kind = "ran-hooks"
	replacedPods        kind = "replaced-pods"
	renderedDifferently kind = "rendered-differently"
	pruneHazard         kind = "prune-hazard"
)

// standing is true for a state, which an upgrade can cure, and false for something that happened.
func (k kind) standing() bool {
	return slices.Contains([]kind{unknown, syncFailed, generatorFailed, looping, outOfSync}, k)
}

// symptom is the smallest thing that the control and the upgrade can have in common.
type symptom struct {
	kind kind
	// subject is Kind/name, or empty for the whole app.
	subject string
	// field is a path in the subject, or a few words for what befell all of it.
	field string
	// cause is Argo CD's own words. It is never compared.
	cause string
}

// What can befall a whole object.
const (
	appeared  = "new"
	vanished  = "no longer rendered or managed"
	recreated = "deleted and created again"
)

// symptomsOf lists what is wrong at the end of a phase, and what happened since the end of the one before.
func symptomsOf(before, after *observation, trackingLabel string) []symptom {
	symptoms := slices.Concat(faultsOf(after), syncsOf(after))
	if after.Withdrawn && !before.Withdrawn {
		symptoms = append(symptoms, symptom{kind: removed})
	}
	if before.unknown() || after.unknown() {
		return symptoms
	}
	for _, change := range renderingChanges(before, after, trackingLabel) {
		symptoms = append(symptoms, symptom{kind: renderedDifferently, subject: change.Resource, field: change.Path})
	}
	for at, now := range after.objects {
		switch was := before.objects[at]; {
		case now.pods == "" || was.pods == "":
		case now.uid != was.uid:
			symptoms = append(symptoms, symptom{kind: replacedPods, subject: after.ref(at), field: recreated})
		case now.pods != was.pods:
			for _, change := range argocd.DiffFields(after.ref(at), decode(was.pods), decode(now.pods)) {
				symptoms = append(symptoms, symptom{kind: replacedPods, subject: after.ref(at), field: ".spec.template" + change.Path})
			}
		}
	}
	return symptoms
}

func faultsOf(o *observation) (faults []symptom) {
	if o.SetError != "" {
		faults = append(faults, symptom{kind: generatorFailed, cause: o.SetError})
	}
	switch {
	case o.unknown():
		return append(faults, symptom{kind: unknown, cause: o.trouble})
	case o.Stalled != "":
		faults = append(faults, symptom{kind: syncFailed, cause: "it never ended here, and was terminated: " + o.Stalled})
	case o.Application.GaveUp():
		faults = append(faults, symptom{kind: syncFailed, cause: o.trouble})
	}
	looped := loopedOn(o)
	for _, subject := range looped {
		faults = append(faults, symptom{kind: looping, subject: subject})
	}
	for _, resource := range o.Application.OutOfSync() {
		if !slices.Contains(looped, deployment.RefIn(o.Application, resource)) && !slices.Contains(looped, "") {
			faults = append(faults, symptom{kind: outOfSync, subject: deployment.RefIn(o.Application, resource)})
		}
	}
	return faults
}

// loopedOn returns what a looping app synced again and again, which its first syncs may have gone beyond.
func loopedOn(o *observation) (subjects []string) {
	if !o.Looping {
		return nil
	}
	counts := map[string]int{}
	for _, operation := range o.Operations {
		for _, subject := range subjectsOf(operation) {
			counts[subject]++
		}
	}
	most := 0
	for _, count := range counts {
		most = max(most, count)
	}
	for subject, count := range counts {
		if count >= min(most, deployment.LoopLength) {
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

func subjectsOf(operation deployment.Operation) []string {
	if len(operation.Resources) == 0 {
		return []string{""}
	}
	return operation.Resources
}

// generatedName matches what Argo CD adds to a hook's generateName: a revision, the phase and the time.
var generatedName = regexp.MustCompile(`(?:[0-9a-f]{7})?-(?:presync|sync|postsync|syncfail)-\d+$`)

func syncsOf(o *observation) (syncs []symptom) {
	looped := loopedOn(o)
	for _, operation := range o.Operations {
		if !operation.Automated {
			continue
		}
		for _, subject := range subjectsOf(operation) {
			if !slices.Contains(looped, subject) {
				syncs = append(syncs, symptom{kind: syncedUnasked, subject: subject})
			}
		}
		for _, hook := range operation.Hooks {
			syncs = append(syncs, symptom{kind: ranHooks, subject: generatedName.ReplaceAllString(hook, "")})
		}
	}
	return syncs
}

// renderingChanges gives each field's earlier value as Live, and its later one as Desired.
func renderingChanges(before, after *observation, trackingLabel string) (changes []argocd.FieldDiff) {
	for at, was := range before.objects {
		switch now := after.objects[at]; {
		case was.rendered == now.rendered || was.rendered == "":
		case now.rendered == "":
			changes = append(changes, argocd.FieldDiff{Resource: before.ref(at), Path: vanished})
		default:
			changes = append(changes, argocd.DiffFields(after.ref(at), asRendered(was.rendered, trackingLabel), asRendered(now.rendered, trackingLabel))...)
		}
	}
	for at, now := range after.objects {
		if now.rendered != "" && before.objects[at].rendered == "" {
			changes = append(changes, argocd.FieldDiff{Resource: after.ref(at), Path: appeared})
		}
	}
	return changes
}

// asRendered takes away the marks by which Argo CD tracks an object, and the masks that it puts on a Secret's values.
func asRendered(encoded, trackingLabel string) map[string]any {
	object := decode(encoded)
	metadata, _ := object["metadata"].(map[string]any)
	for field, keys := range map[string][]string{
		"labels":      {trackingLabel},
		"annotations": {"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/installation-id"},
	} {
		values, _ := metadata[field].(map[string]any)
		for _, key := range keys {
			delete(values, key)
		}
		if len(values) == 0 {
			delete(metadata, field)
		}
	}
	if data, ok := object["data"].(map[string]any); ok && object["kind"] == "Secret" {
		for key := range data {
			data[key] = ""
		}
	}
	// Some releases write this null into what they render.
	unstructured.RemoveNestedField(object, "metadata", "creationTimestamp")
	return object
}

func decode(encoded string) (object map[string]any) {
	_ = json.Unmarshal([]byte(encoded), &object)
	return object
}
