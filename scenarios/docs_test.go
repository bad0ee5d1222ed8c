package scenarios_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/fixtures"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func page(t *testing.T) string {
	text, err := os.ReadFile("../docs/scenarios.md")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func TestThePageNamesEveryFieldAndFixture(t *testing.T) {
	text, root := page(t), generate(t)
	root.Definitions["Scenario"] = root
	for owner, definition := range root.Definitions {
		for field := range definition.Properties.KeysFromOldest() {
			if !strings.Contains(text, "`"+field+"`") {
				t.Errorf("docs/scenarios.md lacks `%s`, a field of %s", field, owner)
			}
		}
	}
	for _, fixture := range fixtures.Names() {
		if !strings.Contains(text, "`"+fixture+"`") {
			t.Errorf("docs/scenarios.md lacks the fixture `%s`", fixture)
		}
	}
}

func TestThePagesExampleIsValid(t *testing.T) {
	g := NewWithT(t)
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(page(t))
	g.Expect(scenario.Parse("example", []byte(example[1]), nil)).To(HaveLen(2))
	g.Expect(editor(t)([]byte(example[1]))).To(Succeed())
}

func TestSchemaAcceptsTheFrozenFile(t *testing.T) {
	frozen, err := os.ReadFile("../internal/scenario/testdata/v1.yaml")
	NewWithT(t).Expect(editor(t)(frozen), err).To(Succeed())
}
