package scripts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

type steps struct {
	Steps []struct {
		ID, Run string
		Env     map[string]string
	}
}

// definition is a workflow or an action.
type definition struct {
	Inputs map[string]struct{}
	Runs   steps
	Jobs   map[string]steps
}

func readDefinition(g *WithT, path string) (d definition) {
	content, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(yaml.Unmarshal(content, &d)).To(Succeed())
	return d
}

// GitHub pastes an expression's value into the script before the shell reads it.
func TestNoExpressionIsPastedIntoAScript(t *testing.T) {
	g := NewWithT(t)
	workflows, err := filepath.Glob("../.github/workflows/*.yml")
	g.Expect(workflows, err).NotTo(BeEmpty())
	for _, path := range append(workflows, "../action.yml", "../examples/github/argocd-bump.yml") {
		d := readDefinition(g, path)
		all := d.Runs.Steps
		for _, job := range d.Jobs {
			all = append(all, job.Steps...)
		}
		g.Expect(all).To(And(Not(BeEmpty()), HaveEach(HaveField("Run", Not(ContainSubstring("${{"))))), path)
	}
}

func TestEveryInputOfTheActionReachesTheGate(t *testing.T) {
	g := NewWithT(t)
	action := readDefinition(g, "../action.yml")
	gate, err := os.ReadFile("gate")
	g.Expect(action.Inputs, err).NotTo(BeEmpty())
	env := action.Runs.Steps[len(action.Runs.Steps)-1].Env
	for input := range action.Inputs {
		variable := "GATE_" + strings.ToUpper(strings.ReplaceAll(input, "-", "_"))
		if input == "token" {
			variable = "GITHUB_TOKEN"
		}
		g.Expect(env).To(HaveKeyWithValue(variable, HavePrefix("${{ inputs."+input+" ")))
		g.Expect(string(gate)).To(ContainSubstring(variable))
	}
}
