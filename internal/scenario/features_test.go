package scenario_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func TestFeaturesMustBeInTheInventory(t *testing.T) {
	for fields, told := range map[string]string{
		"features: no-such-thing":                    `mine.yaml:1: features: no feature is called "no-such-thing"`,
		"variants: {name: a, features: [not-there]}": `mine.yaml:3: features: no feature is called "not-there"`,
		"variants: {name: a, control: true}":         "mine.yaml:3: mine/a is a control of no feature; name its `features`",
	} {
		text := fmt.Appendf(nil, `{apiVersion: argocd-conformance/v1, kind: Scenario, name: mine,
			steps: [{name: install, commit: {fixture: api}}, {name: synced, eventually: {app: {sync: Synced}}}],
			%s}`, fields)
		_, err := scenario.Parse("mine.yaml", text, nil)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(told)))
	}
}
