package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/podsim"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type object = scenario.Object

// The checks of a trial, in their order.
const (
	installed = "installed"
	synced    = "synced"
	quiet     = "quiet"
	deployed  = "deployed"
	gone      = "gone"
	// stays follows the last check of a trial that ends early.
	stays = "stays-synced"
)

// trial is some edits that share an app and a sync.
type trial struct {
	setup    setup
	settings scenario.Settings
	edits    []planned
	// lastStep, if set, ends the scenario early.
	lastStep string
}

// planned is an edit that plain apply deploys.
type planned struct {
	edit.Edit
	expected edit.Expected
}

var (
	namePath      = fieldpath.Of("metadata", "name")
	namespacePath = fieldpath.Of("metadata", "namespace")
)

// placed gives the objects names that tell them apart, and puts a serial number in those that other trials could have too.
func (t trial) placed(serial int64) trial {
	t.edits = slices.Clone(t.edits)
	for i := range t.edits {
		e := &t.edits[i]
		for _, version := range []*object{&e.Before, &e.After} {
			name := scenario.RefTo(*version).Name
			if len(t.edits) > 1 {
				name = fmt.Sprintf("%s-e%02d", strings.TrimRight(name[:min(len(name), 30)], ".-"), i)
			}
			if !e.Resource.Namespaced {
				name = fmt.Sprint(name, "-", serial)
			}
			*version = namePath.With(*version, name)
		}
		if e.Verb == edit.Move {
			e.After = namespacePath.With(e.After, fmt.Sprint(edit.Elsewhere, "-", serial))
		}
	}
	return t
}

func target(of object) scenario.Target {
	ref := scenario.RefTo(of)
	// Only a custom kind could share its name with another.
	if !strings.Contains(ref.Group, ".") || strings.HasSuffix(ref.Group, ".k8s.io") {
		ref.Group = ""
	}
	return scenario.Target{Ref: ref, Namespace: kube.Text(of, "metadata", "namespace")}
}

// expression compiles what the explorer wrote itself. One that is too long is nil, which the scenario's reader refuses.
func expression(source string) *jq.Expression {
	compiled, _ := jq.Compile(source)
	return compiled
}

type verbs = scenario.Verbs

// steps collects those of a scenario.
type steps []scenario.Step

func (s *steps) add(name string, does verbs) { *s = append(*s, scenario.Step{Name: name, Verbs: does}) }

func eventually(conditions scenario.Conditions) verbs {
	return verbs{Eventually: &scenario.Eventually{Conditions: conditions}}
}

var inSync = scenario.Conditions{App: &scenario.AppCondition{Sync: []string{argocd.Synced}, Operation: []string{argocd.Succeeded}}}

// quietWith holds if the app stays Synced and starts no sync, and the objects are as asked.
func quietWith(objects ...scenario.ResourceCondition) verbs {
	app := &scenario.AppCondition{Sync: []string{argocd.Synced}, NewOperations: scenario.Exactly(0)}
	return verbs{Consistently: &scenario.Consistently{Conditions: scenario.Conditions{App: app, Resources: objects}}}
}

// scenario states the oracles as ordinary checks.
func (t trial) scenario() scenario.Scenario {
	s := t.preparation()
	s.add("install", verbs{Commit: &scenario.Commit{Manifests: lists.Map(t.edits, func(e planned) object { return e.Before })}})
	s.add(installed, eventually(inSync))
	s = append(s, t.foreignWrites()...)
	if t.setup.has(upgrade) {
		s.add("upgrade", verbs{Upgrade: &struct{}{}})
	}
	s = append(s, t.commit()...)
	s.add(synced, eventually(inSync))
	// The objects come last, so that one which is wrong leaves nothing unchecked of the others.
	s.add(quiet, quietWith())
	s.add(deployed, quietWith(lists.FlatMap(t.edits, planned.asFresh)...))
	s[len(s)-1].Consistently.Comparisons = new(1)
	if t.setup.has(deletion) {
		s.add("delete", verbs{DeleteApp: &struct{}{}})
		s.add(gone, eventually(scenario.Conditions{Resources: append(lists.Map(t.edits, func(e planned) scenario.ResourceCondition { return absent(e.After) }),
			scenario.ResourceCondition{Ref: scenario.Ref{Kind: "Application"}, Absent: true})}))
	}
	if last := slices.IndexFunc(s, func(step scenario.Step) bool { return step.Name == t.lastStep }); last >= 0 {
		s = s[:last+1]
	}
	// After an error, and for a Secret, a comparison from Argo CD's cache can say Synced, so one look proves nothing.
	if t.lastStep == installed || t.lastStep == synced {
		s.add(stays, quietWith())
	}
	return scenario.Scenario{Heading: scenario.Heading{Name: "explore"}, Setup: t.appSetup(), Steps: s}
}

func absent(manifest object) scenario.ResourceCondition {
	return scenario.ResourceCondition{Ref: target(manifest).Ref, Namespace: target(manifest).Namespace, Absent: true}
}

// asFresh asks for what a fresh deployment of the second commit gives.
func (e planned) asFresh() []scenario.ResourceCondition {
	at := target(e.After)
	conditions := []scenario.ResourceCondition{{Ref: at.Ref, Namespace: at.Namespace, Path: e.expected.View, Equals: &e.expected.Fresh}}
	if e.Replaces() {
		conditions = append(conditions, absent(e.Before))
	}
	return conditions
}

// preparation is what must be there before the first commit, but for custom kinds.
func (t trial) preparation() (s steps) {
	if i := slices.IndexFunc(t.edits, func(e planned) bool { return e.Verb == edit.Move }); i >= 0 {
		namespace := object{"apiVersion": "v1", "kind": "Namespace", "metadata": object{"name": target(t.edits[i].After).Namespace}}
		s.add("namespace", verbs{Apply: &scenario.Apply{Manifests: []object{namespace}}})
	}
	if t.setup.has(webhook) {
		script := t.edits[0].assignment()
		if len(t.edits) > 1 {
			script = strings.Join(lists.Map(t.edits, func(e planned) string {
				return fmt.Sprintf("if .metadata.name == %q then %s end", target(e.Before).Ref.Name, e.assignment())
			}), " | ")
		}
		s.add("webhook", verbs{Webhook: &scenario.Webhook{Kind: target(t.edits[0].Before).Ref.GroupKind(), Change: scenario.Change{JQ: expression(script)}}})
	}
	return s
}

func (e planned) assignment() string {
	return e.Foreign.At.String() + " = " + jq.Format(e.Foreign.Value)
}

func (t trial) foreignWrites() (s steps) {
	for i, e := range lists.Where(t.edits, func(planned) bool { return t.setup.has(otherManager) }) {
		write := &scenario.Edit{Target: target(e.Before), Manager: edit.OtherManager, Change: scenario.Change{JQ: expression(e.assignment())}}
		s.add(fmt.Sprint("other-manager-", i+1), verbs{Edit: write})
	}
	return s
}

// gate holds a sync before the app's own objects, for as long as no address is written into its status.
var gate = object{
	"apiVersion": "v1", "kind": "Service", "spec": object{"type": "LoadBalancer", "loadBalancerClass": podsim.NoLoadBalancer, "ports": []any{object{"port": 80}}},
	"metadata": object{"name": "gate", "annotations": object{"argocd.argoproj.io/sync-wave": "-1"}},
}

// commit makes the edits, with whatever is to happen in mid-sync.
func (t trial) commit() (s steps) {
	edits := &scenario.Commit{Patch: lists.Map(t.edits, func(e planned) scenario.Patch {
		return scenario.Patch{Ref: target(e.Before).Ref, Change: scenario.Change{JQ: expression(fieldpath.Script(e.Before, e.After))}}
	})}
	held := eventually(scenario.Conditions{
		App: &scenario.AppCondition{Operation: []string{argocd.Running}}, Resources: []scenario.ResourceCondition{{Ref: target(gate).Ref}},
	})
	switch {
	case t.setup.has(secondCommit):
		s.add("add-gate", verbs{Commit: &scenario.Commit{Manifests: []object{gate}}})
		s.add("held", held)
		s.add("edit", verbs{Commit: edits})
	case t.setup.has(restart):
		edits.Manifests = []object{gate}
		s.add("edit", verbs{Commit: edits})
		s.add("held", held)
		s.add("restart", verbs{Restart: new("controller")})
	default:
		s.add("edit", verbs{Commit: edits})
		return s
	}
	address := scenario.Change{JQ: expression(`.status.loadBalancer.ingress = [{ip: "192.0.2.1"}]`)}
	s.add("open-gate", verbs{Edit: &scenario.Edit{Target: target(gate), Status: true, Change: address}})
	return s
}

func (t trial) appSetup() (s scenario.Setup) {
	s.Application = object{"spec": object{"syncPolicy": object{"automated": object{"prune": true, "selfHeal": true}}}}
	set := func(given bool, value any, path ...string) {
		if given {
			s.Application = fieldpath.Of(path...).With(s.Application, value)
		}
	}
	syncOptions, compareOptions, rules := t.setup.values(syncOption), t.setup.values(compareOption), lists.FlatMap(t.edits, t.rulesFor)
	set(len(syncOptions) > 0, syncOptions, "spec", "syncPolicy", "syncOptions")
	set(len(compareOptions) > 0, strings.Join(compareOptions, ","), "metadata", "annotations", "argocd.argoproj.io/compare-options")
	set(len(rules) > 0, rules, "spec", "ignoreDifferences")
	set(t.setup.has(deletion), []string{"resources-finalizer.argocd.argoproj.io"}, "metadata", "finalizers")
	if t.setup.has(ownSettings) {
		s.Settings = t.settings
	}
	for _, method := range t.setup.values(trackingMethod) {
		s.Settings.Config = map[string]string{"application.resourceTrackingMethod": method}
	}
	return s
}

func (t trial) rulesFor(e planned) []object {
	var rules []object
	switch {
	case t.setup.has(ownRules):
		rules = e.Rules
	case t.setup.has(pointerRule):
		rules = []object{{"jsonPointers": []string{e.Foreign.At.Pointer()}}}
	case t.setup.has(jqRule):
		rules = []object{{"jqPathExpressions": []string{e.Foreign.At.String()}}}
	case t.setup.has(managerRule):
		rules = []object{{"managedFieldsManagers": []string{edit.OtherManager}}}
	}
	ref := scenario.RefTo(e.Before)
	about := object{"group": nil, "kind": ref.Kind, "name": ref.Name, "namespace": nil}
	if ref.Group != "" {
		about["group"] = ref.Group
	}
	return lists.Map(rules, func(rule object) object { return scenario.Merge(rule, about) })
}

// control makes the trial's one edit by plain apply, beside an app that only keeps the time.
// Unlike edit.Control it lets Kubernetes' controllers act in between, so it sees a claim that is bound, or a Job that is cleaned up.
func (t trial) control() scenario.Scenario {
	e, way := t.edits[0], t.setup.way(t.edits[0].Before)
	s := t.preparation()
	s.add("clock", verbs{Commit: &scenario.Commit{Manifests: []object{{"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": "explore-clock"}}}}})
	s.add("install", verbs{Apply: &scenario.Apply{Manifests: []object{e.Before}, ServerSide: way.ServerSide}})
	s.add(synced, eventually(inSync))
	if e.Verb != edit.Install {
		s.add(installed, quietWith(scenario.ResourceCondition{Ref: target(e.Before).Ref}))
		s = append(s, t.foreignWrites()...)
		second := e.After
		if way.Written && way.Respected {
			second = e.Foreign.At.With(second, e.Foreign.Value)
		}
		write := verbs{Apply: &scenario.Apply{Manifests: []object{second}, ServerSide: way.ServerSide}}
		if way.Replace && !e.Replaces() {
			// The annotation makes it a change even where the edit is none.
			script := jq.Format(second) + ` * {metadata: {resourceVersion: .metadata.resourceVersion, annotations: {replaced: "yes"}}}`
			write = verbs{Edit: &scenario.Edit{Target: target(second), Change: scenario.Change{JQ: expression(script)}}}
		}
		s.add("edit", write)
	}
	s.add(quiet, quietWith())
	if !e.expected.WriteOnly {
		s.add(deployed, quietWith(e.asFresh()[0]))
	}
	app := object{"spec": object{"syncPolicy": object{"automated": object{}}}}
	return scenario.Scenario{Heading: scenario.Heading{Name: "control"}, Setup: scenario.Setup{Application: app, Settings: t.settings}, Steps: s}
}
