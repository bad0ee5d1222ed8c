package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// The limits on one scenario, all well above real use.
const (
	maxSteps    = 200
	maxVariants = 200
	maxKnown    = 50
)

// validate checks what does not depend on a variant.
func (s *Scenario) validate(found *faults) {
	found.name(s.At, "scenario", s.Name, nil)
	for _, label := range s.Labels {
		found.name(s.At, "label", label, nil)
	}
	if len(s.Steps) > maxSteps || len(s.Variants) > maxVariants {
		found.at(s.At, "more than %d steps or %d variants; split the scenario", maxSteps, maxVariants)
		return
	}
	if len(s.Known) > 0 && len(s.Variants) > 0 {
		found.at(s.Known[0].At, "a scenario with variants has no `known` of its own; move it into the variants")
	}
	s.Setup.validate(s.At, found)
	validateStepNames(s.Steps, found)
	steps := slices.Clone(s.Steps)
	taken := map[string]bool{}
	for _, variant := range s.Variants {
		found.name(variant.At, "variant", variant.Name, taken)
		variant.validate(variant.At, found)
		validateStepNames(variant.Steps, found)
		steps = append(steps, variant.Steps...)
		for _, after := range slices.Sorted(maps.Keys(variant.Insert)) {
			steps = append(steps, variant.Insert[after]...)
		}
	}
	for _, step := range steps {
		step.validate(found)
	}
}

func (s Setup) validate(at yamlfile.Position, found *faults) {
	if s.Comparisons != "" {
		found.oneOf(at, "comparisons", []string{s.Comparisons}, "forced", "periodic")
	}
	found.oneOf(at, "plugin", s.Settings.Plugins, lists.Keys(pluginSpecs())...)
}

func validateStepNames(steps []Step, found *faults) {
	taken := map[string]bool{}
	for _, step := range steps {
		found.name(step.At, "step", step.Name, taken)
	}
}

func (s Step) validate(found *faults) {
	switch all, given := s.names(); {
	case len(given) == 0:
		found.at(s.At, "step %q does nothing; give it one of %s", s.Name, strings.Join(all, ", "))
	case len(given) > 1:
		found.at(s.At, "step %q has the verbs %s; make a step of each", s.Name, strings.Join(given, " and "))
	case s.Premise && s.Conditions() == nil:
		found.at(s.At, "step %q is an action; only a check can be a premise", s.Name)
	default:
		s.validateAction(found)
	}
}

func (s Step) validateAction(found *faults) {
	verb, _ := s.Verb()
	report := func(err error) {
		if err != nil {
			found.at(s.At, "%s: %v", verb, err)
		}
	}
	needs := func(given bool, what string) {
		if !given {
			found.at(s.At, "%s needs %s", verb, what)
		}
	}
	const target = "a ref with a name, such as Deployment/api"
	switch {
	case s.Commit != nil:
		s.Commit.validatePlace(s.At, found)
	case s.Sync != nil:
		for _, ref := range s.Sync.Resources {
			Target{Ref: ref}.validate(s.At, found)
		}
	case s.Rollback != nil:
		needs(s.Rollback.To != "", "`to`, the name of an earlier step")
	case s.Restart != nil:
		found.oneOf(s.At, verb, []string{*s.Restart}, string(backend.Controller), string(backend.RepoServer))
	case s.Git != nil:
		found.oneOf(s.At, verb, []string{*s.Git}, GitDown, gitUp)
	case s.Load != nil:
		needs(s.Load.Target.Name != "" && s.Load.CPU != nil, "a target and cpu, as in {target: Deployment/api, cpu: 2}")
		Target{Ref: s.Load.Target}.validate(s.At, found)
	case s.Apply != nil:
		needs(len(s.Apply.Manifests) > 0, "manifests")
		for _, object := range s.Apply.Manifests {
			report(validateManifest(object))
			needs(RefTo(object).Name != "", "a metadata.name in each manifest")
		}
	case s.Edit != nil:
		needs(s.Edit.Ref.Name != "", target)
		s.Edit.Target.validate(s.At, found)
		report(s.Edit.Change.validate())
	case s.Delete != nil:
		needs(s.Delete.Ref.Name != "", target)
		s.Delete.validate(s.At, found)
	case s.EditApp != nil:
		report(s.EditApp.validate())
	case s.Notify != nil:
		needs(len(s.Notify.Headers) > 0 && len(s.Notify.Event) > 0, "an event, and headers that say whose it is, such as X-GitHub-Event: push")
	case s.Webhook != nil:
		needs(s.Webhook.Kind != "", "a kind, such as Deployment")
		report(s.Webhook.validate())
	}
}

// validate checks what depends on the order of steps.
func (c *Case) validate(found *faults) {
	if !slices.ContainsFunc(c.Steps, func(step Step) bool { return step.Conditions() != nil && !step.Premise }) {
		found.at(c.At, "%s checks nothing; add an `eventually` or `consistently` step that is no premise", c.Name)
	}
	apps, git := map[string]bool{}, gitUp
	for i, step := range c.Steps {
		switch {
		case step.Commit != nil:
			apps[""] = !step.Commit.Early
		case step.Rollback != nil:
			found.earlierStep(step.At, "to", step.Rollback.To, stepNames(c.Steps[:i]))
		case step.Git != nil && *step.Git == git:
			found.at(step.At, "Git is %s already; remove this step", git)
		case step.Git != nil:
			git = *step.Git
		case step.Notify != nil && !c.HasSets():
			found.at(step.At, "notify sends an event to the ApplicationSet controller, but no step makes an ApplicationSet; commit or apply one")
		case step.CreateApp != nil:
			found.name(step.At, "further Application (`app`)", step.App, apps)
		case step.Upgrade != nil && slices.ContainsFunc(c.Steps[:i], func(earlier Step) bool { return earlier.Upgrade != nil }):
			found.at(step.At, "Argo CD has been upgraded already; keep one upgrade")
		}
		switch {
		case step.App != "" && !apps[step.App] && (c.creates(step.App) || !c.mayMakeApp(step.App)):
			found.at(step.At, "there is no app %q yet; put a createApp step before this one, or commit an Application of that name", step.App)
		case !apps[""] && step.needsApp() && (step.App == "" || step.CreateApp != nil):
			found.at(step.At, "step %q needs the Application, which the first commit creates once all its sources exist; put a commit before it", step.Name)
		}
		if step.Eventually != nil {
			step.Eventually.validate(step.At, "eventually", stepNames(c.Steps[:i]), found)
		} else if step.Consistently != nil {
			step.Consistently.validate(step.At, stepNames(c.Steps[:i]), found)
		}
	}
	c.validateKinds(found)
	c.validateAddresses(found)
	c.validateKnown(found)
	c.validateFeatures(found)
}

func (s Step) needsApp() bool {
	return s.Sync != nil || s.Rollback != nil || s.Refresh != nil || s.Terminate != nil || s.EditApp != nil || s.DeleteApp != nil ||
		s.CreateApp != nil || s.Consistently != nil || s.Eventually != nil && s.Eventually.App != nil
}

func (c *Case) validateKnown(found *faults) {
	if len(c.Known) > maxKnown {
		found.at(c.At, "more than %d known entries; join their ranges with ||", maxKnown)
		return
	}
	for i, known := range c.Known {
		found.oneOf(known.At, "cause", []string{known.Cause}, "defect", "pitfall", "change")
		switch at := slices.Index(stepNames(c.Steps), known.FailsAt); {
		case at < 0:
			found.at(known.At, "failsAt names no step: %q; %s", known.FailsAt, yamlfile.Suggest(known.FailsAt, stepNames(c.Steps)))
		case c.Steps[at].Conditions() == nil:
			found.at(known.At, "failsAt names %q, which is an action; name the check that shows the fault", known.FailsAt)
		case c.Steps[at].Premise:
			found.at(known.At, "failsAt names %q, which is a premise; name the check that shows the fault", known.FailsAt)
		default:
			known.Matching.validate(known.At, "matching", stepNames(c.Steps[:at]), found)
		}
		if known.From != nil && !c.Upgrades() {
			found.at(known.At, "`from` needs an upgrade step; for a range of releases use `argocd`")
		}
		for _, earlier := range c.Known[:i] {
			if known.ArgoCD.Overlaps(earlier.ArgoCD) && known.From.Overlaps(earlier.From) && known.Kubernetes.Overlaps(earlier.Kubernetes) {
				found.at(known.At, "this entry's ranges overlap those of line %d; narrow one, so that a run meets at most one", earlier.At.Line)
			}
		}
	}
}
