package scenario

import (
	"reflect"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Step has a name and one verb.
type Step struct {
	At yamlfile.Position `json:"-"`
	// Name is made of lower-case letters, digits and hyphens.
	Name string `json:"name" jsonschema:"required"`
	// App names an Application that createApp makes, or that the scenario commits, applies or generates. Without it a step is about the scenario's own.
	App string `json:"app,omitempty"`
	// Premise marks a check that only sets the stage. If it fails, the result is an error and says nothing of Argo CD.
	Premise bool `json:"premise,omitempty"`
	Verbs
}

// Verbs holds everything that a step can do.
type Verbs struct {
	// Commit changes the repository. The first after which all its sources exist creates the Application.
	Commit *Commit `json:"commit,omitempty"`
	// Load makes a workload's pods report CPU use to the autoscaler.
	Load *Load `json:"load,omitempty"`
	// Sync starts a manual sync.
	Sync *Sync `json:"sync,omitempty"`
	// Rollback syncs to an earlier entry of the app's history.
	Rollback *Rollback `json:"rollback,omitempty"`
	// Refresh forces a comparison and waits for its result.
	Refresh *Refresh `json:"refresh,omitempty"`
	// Terminate asks Argo CD to end the running operation.
	Terminate *struct{} `json:"terminate,omitempty"`
	// Apply writes objects straight to the cluster, as kubectl apply does.
	Apply *Apply `json:"apply,omitempty"`
	// Edit changes a live object.
	Edit *Edit `json:"edit,omitempty"`
	// Delete deletes a live object.
	Delete *Delete `json:"delete,omitempty"`
	// CreateApp creates a further Application on the same repository and namespace. It takes part of an Application.
	CreateApp *Object `json:"createApp,omitempty"`
	// EditApp changes the Application.
	EditApp *Change `json:"editApp,omitempty"`
	// DeleteApp deletes the Application. Its finalizers decide what goes with it.
	DeleteApp *struct{} `json:"deleteApp,omitempty"`
	// Webhook registers a mutating admission webhook for the scenario's namespace.
	Webhook *Webhook `json:"webhook,omitempty"`
	// Notify sends the ApplicationSet controller an event, as a Git provider's webhook does.
	Notify *Notify `json:"notify,omitempty"`
	// Upgrade replaces an older Argo CD with the release under test. The cluster and its objects stay.
	Upgrade *struct{} `json:"upgrade,omitempty"`
	// Restart kills one component of Argo CD, and starts it again.
	Restart *string `json:"restart,omitempty" jsonschema:"enum=controller,enum=repo-server"`
	// Git takes the case's repositories away, or brings them back.
	Git *string `json:"git,omitempty" jsonschema:"enum=down,enum=up"`
	// Eventually waits until all of its conditions hold at once.
	Eventually *Eventually `json:"eventually,omitempty"`
	// Consistently requires its conditions of every event, while Argo CD compares the app some more times.
	Consistently *Consistently `json:"consistently,omitempty"`
}

// Commit changes files. Its parts take effect in the order in which they stand here.
type Commit struct {
	// Fixture names a built-in set of files.
	Fixture string `json:"fixture,omitempty"`
	// From is a file or a folder, relative to the scenario file.
	From string `json:"from,omitempty"`
	// Files gives the text of each path.
	Files map[string]string `json:"files,omitempty"`
	// Executables does the same for files that have the executable bit.
	Executables map[string]string `json:"executables,omitempty"`
	// Symlinks gives the target of each symbolic link.
	Symlinks map[string]string `json:"symlinks,omitempty"`
	// Submodules gives the commit of each submodule, as scenario://commit/STEP. Git also needs a file .gitmodules.
	Submodules map[string]string `json:"submodules,omitempty"`
	// Manifests adds objects, or replaces those of the same kind and name.
	Manifests []Object `json:"manifests,omitempty"`
	// Patch changes objects or files that were committed before.
	Patch []Patch `json:"patch,omitempty"`
	// Remove takes objects (Kind/name), files or folders out of the repository.
	Remove []string `json:"remove,omitempty"`
	// Into is the folder of the repository that all of the above work in.
	Into string `json:"into,omitempty"`

	// Repo names a further repository. That called helm is served as a Helm repository, and that called web as plain pages.
	Repo string `json:"repo,omitempty"`
	// Branch is by default main, from which a new one starts.
	Branch string `json:"branch,omitempty"`
	// Tag is put on the commit, or moved to it.
	Tag string `json:"tag,omitempty"`
	// Annotated makes that an annotated tag.
	Annotated bool `json:"annotated,omitempty"`
	// Message is by default the step's name.
	Message string `json:"message,omitempty"`
	// SignedBy names the key that signs the commit. Argo CD's keyring has first and second.
	SignedBy string `json:"signedBy,omitempty" jsonschema:"enum=first,enum=second,enum=unknown"`
	// TagSignedBy does the same for an annotated tag.
	TagSignedBy string `json:"tagSignedBy,omitempty" jsonschema:"enum=first,enum=second,enum=unknown"`
	// PushPassword makes the repository take pushes that carry it, from this commit on.
	PushPassword string `json:"pushPassword,omitempty"`
	// Password is what the repository asks for from this commit on.
	Password string `json:"password,omitempty"`

	// Tree is the whole branch after the commit.
	Tree map[string]gitserver.File `json:"-"`
	// Early is true if the Application must wait for a later commit.
	Early bool `json:"-"`
}

// Patch changes one committed object, or one YAML file such as values.yaml.
type Patch struct {
	At yamlfile.Position `json:"-"`
	// Ref is the object to change, as Kind/name.
	Ref Ref `json:"ref,omitzero"`
	// File is the path of the file to change, in place of a ref.
	File string `json:"file,omitempty"`
	Change
}

// Notify is a request of a Git provider's webhook.
type Notify struct {
	// Headers say whose event it is, and of what kind.
	Headers map[string]string `json:"headers" jsonschema:"required"`
	// Event is the body.
	Event Object `json:"event" jsonschema:"required"`
}

// Load is CPU use, shared among a workload's pods.
type Load struct {
	// Target is the workload, as Kind/name.
	Target Ref `json:"target" jsonschema:"required"`
	// CPU is the total of all its pods, such as 2 or 500m.
	CPU *Quantity `json:"cpu" jsonschema:"required"`
}

// Sync describes a manual sync. It is never retried.
type Sync struct {
	// Prune deletes what Git no longer holds.
	Prune bool `json:"prune,omitempty"`
	// DryRun changes nothing.
	DryRun bool `json:"dryRun,omitempty"`
	// Force deletes and creates what cannot be patched.
	Force bool `json:"force,omitempty"`
	// Options are added to the Application's own sync options.
	Options []string `json:"options,omitempty"`
	// Resources make it a selective sync of these objects.
	Resources []Ref `json:"resources,omitempty"`
	// SkipHooks chooses the sync strategy "apply".
	SkipHooks bool `json:"skipHooks,omitempty"`
}

// Rollback describes a sync to what was deployed before.
type Rollback struct {
	// To names an earlier step. The entry that was the latest when it ended is meant.
	To string `json:"to" jsonschema:"required"`
	// Prune deletes what that revision did not hold.
	Prune bool `json:"prune,omitempty"`
}

// The values of a `git` step.
const (
	GitDown = "down"
	gitUp   = "up"
)

// Refresh describes a forced comparison.
type Refresh struct {
	// Hard renders the manifests again.
	Hard bool `json:"hard,omitempty"`
}

// Apply describes a write that bypasses Git.
type Apply struct {
	// Manifests are whole objects.
	Manifests []Object `json:"manifests" jsonschema:"required"`
	// ServerSide applies on the server, and takes over fields that are in conflict.
	ServerSide bool `json:"serverSide,omitempty"`
	// Manager is the field manager, by default kubectl's.
	Manager string `json:"manager,omitempty"`
}

// Target is one live object.
type Target struct {
	// Ref is Kind/name.
	Ref Ref `json:"ref" jsonschema:"required"`
	// Namespace is by default the Application's destination.
	Namespace string `json:"namespace,omitempty"`
	// Cluster is second for an object in the second cluster.
	Cluster string `json:"cluster,omitempty" jsonschema:"enum=second"`
}

// Edit describes a change to a live object.
type Edit struct {
	Target
	Change
	// Manager is the field manager, by default kubectl's.
	Manager string `json:"manager,omitempty"`
	// Status writes through the status subresource.
	Status bool `json:"status,omitempty"`
}

// Delete describes the deletion of a live object.
type Delete struct {
	Target
	// Orphan leaves what the object owns, such as its pods.
	Orphan bool `json:"orphan,omitempty"`
}

// Webhook changes every object of a kind that is created or updated.
type Webhook struct {
	// Kind must be namespaced, such as Deployment.
	Kind string `json:"kind" jsonschema:"required"`
	Change
}

// Verb returns the name of the step's verb and its arguments.
func (s Step) Verb() (name string, arguments any) {
	for field, value := range reflect.ValueOf(s.Verbs).Fields() {
		if !value.IsNil() {
			return fieldName(field), value.Interface()
		}
	}
	return "", nil
}

// tree is the whole repository after a commit, and nil for any other step.
func (s Step) tree() tree {
	if s.Commit == nil {
		return nil
	}
	return s.Commit.Tree
}

// Conditions returns what a check asks for, and nil for an action.
func (s Step) Conditions() *Conditions {
	switch {
	case s.Eventually != nil:
		return &s.Eventually.Conditions
	case s.Consistently != nil:
		return &s.Consistently.Conditions
	}
	return nil
}

func (v Verbs) names() (all, given []string) {
	for field, value := range reflect.ValueOf(v).Fields() {
		all = append(all, fieldName(field))
		if !value.IsNil() {
			given = append(given, fieldName(field))
		}
	}
	return all, given
}

func fieldName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
