package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const (
	autoscalerManager = "kube-controller-manager"
	respectOption     = "RespectIgnoreDifferences=true"
	serverSideApply   = "ServerSideApply=true"
)

// candidate is a fix to try.
type candidate struct {
	name string
	// what says what to do, for a reader who gets no patch.
	what string
	// caveat is what else follows from it.
	caveat string
	// app edits the Application, and object the subject.
	app, object []repo.Edit
	// diffsServerSide is true if it turns server-side diff on.
	diffsServerSide bool
}

// candidatesFor lists fixes from the narrowest to the widest: the object's own text, a rule for its fields, then the
// whole Application. Common advice is among them even where it is known to fail, so that the report can say so.
// None ignores a whole spec, or turns off self-heal or server-side apply.
func candidatesFor(s *subject, application *repo.Object, diffsServerSide bool) []candidate {
	var all []candidate
	switch s.suspicion {
	case autoscaled:
		all = autoscalerCandidates(s, application)
	case resynced:
		all = jobCandidates(s, application)
	default:
		all = driftCandidates(s, application)
	}
	// Server-side diff does not see a field leave Git unless the object is applied server-side too.
	apply := addingOption(application, serverSideApply)
	if len(apply) == 0 {
		return all
	}
	var both []candidate
	for _, one := range all {
		if diffsServerSide || one.diffsServerSide {
			one.name, one.what, one.app = one.name+"-ssa", one.what+", and add "+serverSideApply, slices.Concat(one.app, apply)
			one.caveat = strings.TrimSpace(one.caveat + " Sync the whole app once afterwards, so that every object is applied server-side.")
			both = append(both, one)
		}
	}
	// A copy with the option of its own would pass, though the app's other objects have none.
	if slices.Contains(s.desired.Options(repo.SyncOptions), serverSideApply) {
		all = slices.DeleteFunc(all, func(one candidate) bool { return one.diffsServerSide })
	}
	return append(all, both...)
}

func autoscalerCandidates(s *subject, application *repo.Object) []candidate {
	owner := s.autoscaler + " owns the replica count."
	byManager := ignore(s, application, repo.IgnoreRule{ManagedFieldsManagers: []string{autoscalerManager}}, owner)
	all := []candidate{
		{name: "omit-replicas", what: "leave " + s.count[len(s.count)-1] + " out of Git", object: []repo.Edit{{Action: repo.Remove, Path: s.count}}},
		{name: "respect-pointer", what: "ignore " + pointerTo(s.count) + ", with " + respectOption,
			app: ignore(s, application, repo.IgnoreRule{JSONPointers: []string{pointerTo(s.count)}}, owner)},
		{name: "respect-manager", what: "ignore the fields of " + autoscalerManager + ", with " + respectOption, app: byManager},
		{name: "respect-manager-ssd", what: "ignore the fields of " + autoscalerManager + ", with " + respectOption + " and ServerSideDiff=true",
			app: append(slices.Clone(byManager), serverSideDiff(application)), diffsServerSide: true},
	}
	if s.desired.Value(s.count...) == nil {
		return all[1:]
	}
	// A rule that is there already may lack only this.
	if respect := addingOption(application, respectOption); len(respect) > 0 && application.Value("spec", "ignoreDifferences") != nil {
		return slices.Insert(all, 1, candidate{name: "respect-rules", what: "add " + respectOption, app: respect})
	}
	return all
}

func jobCandidates(s *subject, application *repo.Object) []candidate {
	// Only a client-side apply can be forced.
	force := []string{"Force=true"}
	for _, option := range []string{"Replace=true", serverSideApply} {
		if len(addingOption(application, option)) == 0 || slices.Contains(s.desired.Options(repo.SyncOptions), option) {
			force = append(force, strings.TrimSuffix(option, "true")+"false")
		}
	}
	return []candidate{
		{name: "force", what: "annotate the Job with " + strings.Join(force, ","),
			caveat: "A commit that changes its pod template now deletes the Job and runs it again.",
			object: []repo.Edit{withOptions(s.desired, repo.SyncOptions, force...)}},
		{name: "replace-force", what: "annotate the Job with Replace=true,Force=true",
			caveat: "Every full sync now runs the Job again, unless the Application has ApplyOutOfSyncOnly=true.",
			object: []repo.Edit{withOptions(s.desired, repo.SyncOptions, "Replace=true", "Force=true")}},
		{name: "hook", what: "make the Job a Sync hook", object: []repo.Edit{
			withOptions(s.desired, repo.Hook, "Sync"), withOptions(s.desired, repo.Hook+"-delete-policy", "BeforeHookCreation"),
		}},
	}
}

func driftCandidates(s *subject, application *repo.Object) []candidate {
	var inGit []repo.Edit
	var pointers, managers []string
	for _, f := range s.fields {
		path := enclosingKey(f.extent)
		pointer := pointerTo(path)
		if f.manager != "" && !slices.Contains(managers, f.manager) {
			managers = append(managers, f.manager)
		}
		if slices.Contains(pointers, pointer) {
			continue
		}
		pointers = append(pointers, pointer)
		switch written := s.desired.Value(path...) != nil; {
		case repo.IsBroad(pointer):
		case f.phantom && f.live != nil && len(path) == len(f.path):
			inGit = append(inGit, repo.Edit{Action: repo.Set, Path: path, Value: f.live})
		case written && (f.manager != "" || f.phantom && len(path) == len(f.path)):
			inGit = append(inGit, repo.Edit{Action: repo.Remove, Path: path})
		}
	}
	owner := "The API server decides these fields."
	if len(managers) > 0 {
		owner = strings.Join(managers, " and ") + " writes these fields."
	}
	var all []candidate
	if len(inGit) > 0 {
		all = append(all, candidate{name: "fields-in-git", what: "write the fields in Git as the cluster keeps them", object: inGit})
	}
	if !slices.ContainsFunc(pointers, repo.IsBroad) {
		all = append(all, candidate{name: "respect-pointer", what: fmt.Sprintf("ignore %s, with %s", strings.Join(pointers, ", "), respectOption),
			app: ignore(s, application, repo.IgnoreRule{JSONPointers: pointers}, owner)})
	}
	if len(managers) > 0 {
		all = append(all, candidate{name: "respect-manager", what: fmt.Sprintf("ignore the fields of %s, with %s", strings.Join(managers, ", "), respectOption),
			app: ignore(s, application, repo.IgnoreRule{ManagedFieldsManagers: managers}, owner)})
	}
	return append(all, candidate{name: "server-side-diff", what: "annotate the Application with ServerSideDiff=true",
		app: []repo.Edit{serverSideDiff(application)}, diffsServerSide: true})
}

// ignore adds a rule for the subject alone, and has syncs respect it.
func ignore(s *subject, application *repo.Object, rule repo.IgnoreRule, owner string) []repo.Edit {
	rule.Group, rule.Kind, rule.Name = s.desired.Group(), s.desired.GetKind(), s.desired.GetName()
	return append(addingOption(application, respectOption), repo.Edit{Action: repo.Append, Path: []string{"spec", "ignoreDifferences"}, Value: rule, Comment: owner})
}

// addingOption returns nothing for a sync option that the Application has.
func addingOption(application *repo.Object, option string) []repo.Edit {
	path := []string{"spec", "syncPolicy", "syncOptions"}
	if options, _ := application.Value(path...).([]any); slices.Contains(options, any(option)) {
		return nil
	}
	return []repo.Edit{{Action: repo.Append, Path: path, Value: option}}
}

func serverSideDiff(application *repo.Object) repo.Edit {
	return withOptions(application, repo.CompareOptions, "ServerSideDiff=true")
}

// withOptions sets options in an annotation, and keeps its others.
func withOptions(object *repo.Object, annotation string, options ...string) repo.Edit {
	kept := slices.DeleteFunc(object.Options(annotation), func(old string) bool {
		name, _, _ := strings.Cut(old, "=")
		return slices.ContainsFunc(options, func(option string) bool { return strings.HasPrefix(option+"=", name+"=") })
	})
	return repo.Edit{Action: repo.Set, Path: []string{"metadata", "annotations", annotation}, Value: strings.Join(append(kept, options...), ",")}
}

func edited(object *repo.Object, edits []repo.Edit) *repo.Object {
	object = &repo.Object{Unstructured: unstructured.Unstructured{Object: kube.Clone(object.Object)}}
	for _, edit := range edits {
		edit.Apply(object.Object)
	}
	return object
}
