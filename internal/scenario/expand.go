package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// The limits on the sum of a scenario's commits. Steps times variants would otherwise multiply those on one `from`.
const (
	maxCommittedFiles = 1_000_000
	maxCommittedBytes = 4 << 30
)

// budget counts the whole repository once for each commit of each case.
type budget struct{ files, bytes int64 }

func (b *budget) spent() bool { return b.files > maxCommittedFiles || b.bytes > maxCommittedBytes }

// expand checks a scenario and returns its cases.
func (s *Scenario) expand(read ReadFunc, names spelling) []*Case {
	found := names.found
	s.validate(found)
	if len(*found) > 0 {
		return nil
	}
	variants := s.Variants
	if len(variants) == 0 {
		variants = []Variant{{At: s.At, Known: s.Known}}
	}
	var cases []*Case
	var committed budget
	for _, variant := range variants {
		if committed.spent() || found.metLimit() {
			break
		}
		c := &Case{
			Heading: s.Heading.with(variant.Heading), Setup: s.Setup.with(variant.Setup),
			At: variant.At, Labels: s.Labels, Known: variant.Known, Steps: variant.steps(s.Steps, found),
			Features: s.Features, Control: variant.Control,
		}
		if variant.Features != nil {
			c.Features = variant.Features
		}
		if len(c.Steps) > maxSteps {
			found.at(variant.At, "more than %d steps; split the scenario", maxSteps)
			continue
		}
		if err := c.resolve(read, &committed, names); err != nil {
			found.add(err)
			continue
		}
		c.validate(found)
		c.validateApplications(names)
		c.followOrdinary()
		cases = append(cases, c)
	}
	return cases
}

func (h Heading) with(variant Heading) Heading {
	if variant.Name != "" {
		h.Name += "/" + variant.Name
	}
	h.Summary = strings.TrimSpace(strings.TrimSpace(h.Summary) + " " + variant.Summary)
	h.Links = slices.Concat(variant.Links, h.Links)
	return h
}

// steps returns the scenario's steps as the variant plays them.
func (v Variant) steps(base []Step, found *faults) []Step {
	steps := slices.Clone(base)
	index := func(at yamlfile.Position, field, name string) int {
		i := slices.IndexFunc(steps, func(step Step) bool { return step.Name == name })
		if i < 0 {
			found.at(at, "%s: there is no step %q; %s", field, name, yamlfile.Suggest(name, stepNames(steps)))
		}
		return i
	}
	for _, step := range v.Steps {
		if i := index(step.At, "steps", step.Name); i >= 0 {
			steps[i] = step
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.Insert)) {
		if i := index(v.At, "insert", name); i >= 0 {
			steps = slices.Insert(steps, i+1, v.Insert[name]...)
		}
	}
	if len(v.Insert) > 0 {
		validateStepNames(steps, found)
	}
	for _, name := range v.Omit {
		if i := index(v.At, "omit", name); i >= 0 {
			steps = slices.Delete(steps, i, i+1)
		}
	}
	for i, step := range steps {
		if step.Commit != nil {
			own := *step.Commit
			own.Patch = slices.Concat(own.Patch, v.Patches[step.Name])
			steps[i].Commit = &own
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.Patches)) {
		if i := index(v.At, "patches", name); i >= 0 && steps[i].Commit == nil {
			found.at(v.At, "patches: step %q commits nothing; replace it under the variant's `steps`", name)
		}
	}
	return steps
}

// resolve works out every commit, so that a fault in one shows before any cluster starts.
func (c *Case) resolve(read ReadFunc, committed *budget, names spelling) error {
	commits := c.history()
	for i, step := range commits {
		before := commits[:i].head(step.Commit.Repository(), step.Commit.Refs().Branch)
		newBranch := before == nil
		if newBranch {
			before = commits[:i].head(step.Commit.Repository(), gitserver.DefaultBranch)
		}
		if err := step.Commit.resolve(step.At, before, newBranch, read); err != nil {
			return err
		}
		names.committed(step, before)
		for _, file := range step.Commit.Tree {
			committed.files++
			committed.bytes += int64(len(file.Data))
		}
		if committed.spent() {
			return c.At.Errorf("the commits of all variants hold more than %d files or %d GiB together; split the scenario",
				maxCommittedFiles, maxCommittedBytes>>30)
		}
	}
	commits.markEarly(c.Application)
	c.Digest = c.digest()
	return nil
}

func stepNames(steps []Step) []string {
	return lists.Map(steps, func(step Step) string { return step.Name })
}
