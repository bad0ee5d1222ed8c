package scenario

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// Renders is true if Argo CD may need Helm or Kustomize for the case.
func (c *Case) Renders() bool {
	return c.namesRepository() || c.commits(func(name string, _ []byte) bool {
		base := strings.ToLower(path.Base(name))
		return base == "chart.yaml" || strings.HasPrefix(base, "kustomization")
	})
}

// HasSets is true if the case may need the ApplicationSet controller.
func (c *Case) HasSets() bool {
	return c.mentions(regexp.MustCompile(`\bApplicationSet\b`))
}

// ChecksSignatures is true if Argo CD may need GnuPG for the case.
func (c *Case) ChecksSignatures() bool {
	return c.mentions(regexp.MustCompile(`\b(signatureKeys|sourceIntegrity)\b`))
}

// AsksClouds is true if a set of the case may ask Bitbucket Cloud or AWS for repositories.
func (c *Case) AsksClouds() bool {
	return c.mentions(regexp.MustCompile(`\bappPasswordRef\b`)) || c.AsksAWS()
}

// AsksAWS is true if a set of the case may ask CodeCommit.
func (c *Case) AsksAWS() bool { return c.mentions(regexp.MustCompile(`\bawsCodeCommit\b`)) }

// UsesSSH is true if Argo CD may need ssh for the case.
func (c *Case) UsesSSH() bool { return c.mentions(regexp.MustCompile(scheme + `(untrusted-)?ssh/`)) }

var namesSecond = regexp.MustCompile(scheme + SecondCluster + `\b|"cluster":"` + SecondCluster + `"|Secret/` + SecondCluster + `"|` +
	`\bdestination"?:\s*\{?[^{}]{0,200}\bname"?:\s*["']?` + SecondCluster + `(["',}\s]|$)`)

// UsesSecondCluster is true if the case names it. A cluster generator may find it without that.
func (c *Case) UsesSecondCluster() bool {
	return c.mentions(namesSecond) || c.HasSets() && c.mentions(regexp.MustCompile(`\b(clusters|clusterDecisionResource)"?:`))
}

// DefinesKindsInSecondCluster is true if the case may change which kinds the second cluster serves.
func (c *Case) DefinesKindsInSecondCluster() bool {
	return c.UsesSecondCluster() && c.mentions(regexp.MustCompile(`\bCustomResourceDefinition\b`))
}

// Disturbs is true if the case does something to Argo CD that other cases on it would notice.
// Any event makes every set with a plugin generator look again.
func (c *Case) Disturbs() bool {
	return c.AsksClouds() || slices.ContainsFunc(c.Steps, func(step Step) bool {
		return step.Restart != nil || step.Notify != nil || step.Conditions() == nil && slices.ContainsFunc(step.Targets(), Target.configuresArgoCD)
	})
}

func (t Target) configuresArgoCD() bool {
	switch t.Ref.Kind {
	case "AppProject":
		return t.InArgoCD() && t.Ref.Name == argocd.DefaultProject
	case "ConfigMap", "Secret":
		return t.InArgoCD() && (strings.HasPrefix(t.Ref.Name, "argocd-") || t.Ref.Name == SecondCluster)
	}
	return false
}

// mentions searches the case's files, and its Application and steps as JSON.
func (c *Case) mentions(pattern *regexp.Regexp) bool {
	return pattern.Match(asJSON([]any{c.Application, c.Steps})) || c.commits(func(_ string, data []byte) bool { return pattern.Match(data) })
}

// namesRepository is true if one of the Applications that the harness creates has a source other than the scenario's commits.
func (c *Case) namesRepository() bool {
	parts := []any{c.Application}
	for _, step := range c.Steps {
		parts = append(parts, step.CreateApp, step.EditApp)
	}
	text := asJSON(parts)
	return bytes.Count(text, []byte(`"repoURL"`)) > bytes.Count(text, []byte(`"repoURL":"`+scheme))
}
