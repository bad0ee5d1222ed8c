package shrink

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// draft is a case up to its failing step, in a form that parts can be cut from. It needs no other file.
type draft struct {
	scenario.Scenario
	// contents has one for each commit step, by its name.
	contents map[string]content
}

func newDraft(c *scenario.Case, lastStep string) draft {
	d := draft{scenario.Scenario{Heading: c.Heading, Setup: c.Setup}, map[string]content{}}
	d.Name = c.Scenario()
	d.Steps = c.Steps[:1+slices.IndexFunc(c.Steps, func(step scenario.Step) bool { return step.Name == lastStep })]
	layoutMatters := c.Renders() || strings.Contains(jq.Format(jq.Plain(c.Application)), `"directory"`)
	for _, step := range d.Steps {
		if step.Commit != nil {
			d.contents[step.Name] = contentOf(step.Commit, layoutMatters || step.Commit.Repo != "")
		}
	}
	return d
}

// stages groups each run of actions with the checks that follow it.
func (d draft) stages() (stages [][]scenario.Step) {
	for i, step := range d.Steps {
		if i == 0 || step.Conditions() == nil && d.Steps[i-1].Conditions() != nil {
			stages = append(stages, nil)
		}
		stages[len(stages)-1] = append(stages[len(stages)-1], step)
	}
	return stages
}

// The names under which parts stand.
const (
	gitPart, appPart, configPart, paramsPart = "git", "application", "config", "params"
)

func stepPart(step scenario.Step) string { return "step " + step.Name }

func conditionPart(step scenario.Step, i int) string {
	return fmt.Sprint("step ", step.Name, " condition ", i)
}

// parts leaves out the actions that lead to the failing check, without which it would fail for a plainer reason.
func (d draft) parts() []Part {
	parts := PartsOf(gitPart, lists.Map(lists.Keys(d.contents), func(step string) any { return object(d.contents[step]) })...)
	stages := d.stages()
	for n, stage := range stages {
		var inner []Part
		for _, step := range stage {
			if step.Apply != nil {
				inner = append(inner, PartsOf(stepPart(step), anyList(step.Apply.Manifests))...)
			}
			if step.Consistently != nil && step.Name != d.Steps[len(d.Steps)-1].Name {
				inner = append(inner, Part{Name: stepPart(step)})
			}
			for i := range cmp.Or(step.Conditions(), &scenario.Conditions{}).Resources {
				inner = append(inner, Part{Name: conditionPart(step, i)})
			}
		}
		if n < len(stages)-1 {
			inner = []Part{{fmt.Sprint("stage ", n), inner}}
		}
		parts = append(parts, inner...)
	}
	parts = append(parts, PartsOf(appPart, d.Application)...)
	for name, settings := range map[string]map[string]string{configPart: d.Settings.Config, paramsPart: d.Settings.Params} {
		parts = append(parts, lists.Map(lists.Keys(settings), func(key string) Part { return Part{Name: name + "/" + key} })...)
	}
	return parts
}

func anyList(objects []object) []any { return lists.Map(objects, func(o object) any { return o }) }

// without returns the draft less some parts, and less the conditions on objects that are gone.
func (d draft) without(cuts Cuts) draft {
	small := draft{d.Scenario, map[string]content{}}
	small.Application = cuts.From(appPart, d.Application).(object)
	kept := func(name string, settings map[string]string) map[string]string {
		rest := map[string]string{}
		for _, key := range lists.Where(lists.Keys(settings), func(key string) bool { return !cuts[name+"/"+key] }) {
			rest[key] = settings[key]
		}
		if len(rest) == 0 {
			return nil
		}
		return rest
	}
	small.Settings.Config, small.Settings.Params = kept(configPart, d.Settings.Config), kept(paramsPart, d.Settings.Params)
	small.Steps = nil
	for n, stage := range d.stages() {
		for _, step := range lists.Where(stage, func(step scenario.Step) bool { return !cuts[fmt.Sprint("stage ", n)] && !cuts[stepPart(step)] }) {
			if step.Commit != nil {
				small.contents[step.Name] = cuts.From(gitPart, object(d.contents[step.Name])).(object)
			}
			if step.Apply != nil {
				step.Apply = new(*step.Apply)
				step.Apply.Manifests = lists.Map(cuts.From(stepPart(step), anyList(step.Apply.Manifests)).([]any), func(o any) object { return o.(object) })
			}
			small.Steps = append(small.Steps, step)
		}
	}
	for i, step := range small.Steps {
		small.Steps[i] = withConditions(step, func(i int, condition scenario.ResourceCondition) bool {
			return !cuts[conditionPart(step, i)] && (len(d.versions(condition.Ref)) == 0 || len(small.versions(condition.Ref)) > 0)
		})
	}
	return small
}

func withConditions(step scenario.Step, keep func(int, scenario.ResourceCondition) bool) scenario.Step {
	switch {
	case step.Eventually != nil:
		step.Eventually = new(*step.Eventually)
	case step.Consistently != nil:
		step.Consistently = new(*step.Consistently)
	default:
		return step
	}
	all := step.Conditions().Resources
	step.Conditions().Resources = nil
	for i, condition := range all {
		if keep(i, condition) {
			step.Conditions().Resources = append(step.Conditions().Resources, condition)
		}
	}
	return step
}

// versions returns each form in which the steps commit or apply some objects, in order.
func (d draft) versions(ref scenario.Ref) []object {
	return lists.Where(lists.FlatMap(d.Steps, d.manifests), func(o object) bool { return ref.Selects(scenario.RefTo(o)) })
}

func (d draft) manifests(step scenario.Step) []object {
	if step.Apply != nil {
		return step.Apply.Manifests
	}
	return d.contents[step.Name].objects()
}

// before returns the content on which a commit step builds.
func (d draft) before(step scenario.Step) (found content) {
	earlier := d.Steps[:slices.IndexFunc(d.Steps, func(other scenario.Step) bool { return other.Name == step.Name })]
	for _, branch := range []string{gitserver.DefaultBranch, step.Commit.Refs().Branch} {
		for _, other := range earlier {
			if other.Commit != nil && other.Commit.Repository() == step.Commit.Repository() && other.Commit.Refs().Branch == branch {
				found = d.contents[other.Name]
			}
		}
	}
	return found
}

// written leaves out the steps that have nothing left to do.
func (d draft) written(patches bool) scenario.Scenario {
	s := d.Scenario
	s.Steps = nil
	for _, step := range d.Steps {
		if old := step.Commit; old != nil {
			inRepository := func(links map[string]string) map[string]string {
				moved := map[string]string{}
				for name, target := range links {
					moved[path.Join(old.Into, name)] = target
				}
				return moved
			}
			commit := &scenario.Commit{
				Repo: old.Repo, Branch: old.Branch, Tag: old.Tag, Annotated: old.Annotated, Password: old.Password,
				Files: map[string]string{}, Symlinks: inRepository(old.Symlinks), Submodules: inRepository(old.Submodules),
			}
			d.contents[step.Name].commitFrom(d.before(step), commit, patches)
			step.Commit = commit
		}
		if !isIdle(step) {
			s.Steps = append(s.Steps, step)
		}
	}
	return s
}

func isIdle(step scenario.Step) bool {
	if c := step.Commit; c != nil {
		return len(c.Files)+len(c.Symlinks)+len(c.Submodules)+len(c.Manifests)+len(c.Patch)+len(c.Remove) == 0 && c.Tag+c.Branch == ""
	}
	return step.Apply != nil && len(step.Apply.Manifests) == 0 || step.Conditions() != nil && reflect.DeepEqual(*step.Conditions(), scenario.Conditions{})
}

// unnamed leaves the names of the Application and of its namespace to the harness. Cases that use the same names must take turns.
func (d draft) unnamed() draft {
	namespace, inside := d.Destination(), fieldpath.Of("metadata", "namespace")
	moved := func(objects []object) []object {
		objects = lists.Where(objects, func(o object) bool { return scenario.RefTo(o) != scenario.Ref{Kind: "Namespace", Name: namespace} })
		return lists.Map(objects, func(o object) object {
			if inside.Get(o) == namespace {
				return inside.With(o, nil)
			}
			return o
		})
	}
	free := draft{d.Scenario, map[string]content{}}
	free.Application = scenario.Merge(d.Application, object{"metadata": object{"name": nil}, "spec": object{"destination": object{"namespace": nil}}})
	free.Steps = slices.Clone(d.Steps)
	for i, step := range free.Steps {
		if step.Apply != nil {
			free.Steps[i].Apply = new(*step.Apply)
			free.Steps[i].Apply.Manifests = moved(step.Apply.Manifests)
		}
	}
	for step, old := range d.contents {
		free.contents[step] = content{}
		for key, file := range old {
			if _, isObject := file.(object); !isObject {
				free.contents[step][key] = file
			}
		}
		for _, o := range moved(old.objects()) {
			free.contents[step][identity(o)] = o
		}
	}
	return free
}

// justifies is true if a smaller draft still gives the failing check a reason to hold, as far as that can be told without playing it.
// Without one it would fail too, and show nothing. failed is the check's first item of `resources` that did not hold, or nil.
func (d draft) justifies(small draft, failed *scenario.ResourceCondition) bool {
	stages, left := d.stages(), lists.Map(small.written(false).Steps, stepPart)
	for _, step := range stages[len(stages)-1] {
		if step.Commit != nil && failed != nil && !slices.Equal(d.contents[step.Name].changedLines(d.before(step)), small.contents[step.Name].changedLines(small.before(step))) {
			return false
		}
		if (step.Commit != nil || step.Name == d.Steps[len(d.Steps)-1].Name) && !slices.Contains(left, stepPart(step)) {
			return false
		}
	}
	return d.keepsRemedies(small) && (failed == nil || slices.ContainsFunc(small.Steps[len(small.Steps)-1].Conditions().Resources, func(c scenario.ResourceCondition) bool {
		return reflect.DeepEqual(c.Target(), failed.Target()) && c.Path == failed.Path
	}) && slices.Equal(d.history(*failed), small.history(*failed)))
}

// history says what a condition reads in the last two forms of its objects.
func (d draft) history(condition scenario.ResourceCondition) []string {
	versions := slices.CompactFunc(d.versions(condition.Ref), func(a, b object) bool { return jq.Equal(a, b) })
	return lists.Map(versions[max(len(versions)-2, 0):], func(o object) string {
		if condition.Path == nil {
			return "present"
		}
		values, _ := condition.Path.Fields(o)
		return jq.Format(values)
	})
}

// keepsRemedies is true if the app still syncs by itself as it did, and ignores what it did of the kinds that are left.
func (d draft) keepsRemedies(small draft) bool {
	automated, options := fieldpath.Of("spec", "syncPolicy", "automated"), fieldpath.Of("spec", "syncPolicy", "syncOptions")
	rules := func(of draft) []any {
		return anyList(lists.Where(kube.Mappings(of.Application, "spec", "ignoreDifferences"), func(rule object) bool {
			kind := scenario.Ref{Kind: kube.Text(rule, "kind")}
			return len(d.versions(kind)) == 0 || len(small.versions(kind)) > 0
		}))
	}
	respects := func(of draft) bool {
		return strings.Contains(jq.Format(options.Get(of.Application)), "RespectIgnoreDifferences=true")
	}
	return jq.Equal(automated.Get(d.Application), automated.Get(small.Application)) && jq.Equal(rules(d), rules(small)) &&
		(len(rules(d)) == 0 || respects(d) == respects(small))
}
