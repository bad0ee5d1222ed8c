package scenarios_test

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
	"github.com/argocd-conformance/argocd-conformance/scenarios"
)

// editor returns a function that judges a file as an editor with the published schema does.
func editor(t *testing.T) func(text []byte) error {
	g := NewWithT(t)
	published, err := validator.UnmarshalJSON(bytes.NewReader(scenarios.Schema))
	g.Expect(err).NotTo(HaveOccurred())
	compiler := validator.NewCompiler()
	g.Expect(compiler.AddResource(scenarios.SchemaFile, published)).To(Succeed())
	compiled, err := compiler.Compile(scenarios.SchemaFile)
	g.Expect(err).NotTo(HaveOccurred())
	return func(text []byte) error {
		documents, err := yamlfile.Parse("scenario.yaml", text)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(documents).NotTo(BeEmpty())
		for _, document := range documents {
			if err := compiled.Validate(yamlfile.Value(document)); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestSchemaAcceptsTheCatalogue(t *testing.T) {
	g, validate := NewWithT(t), editor(t)
	names, err := fs.Glob(scenarios.Files, "*/*.yaml")
	g.Expect(names, err).NotTo(BeEmpty())
	for _, name := range names {
		if path.Dir(name) == feature.Folder {
			continue
		}
		text, err := scenarios.Files.ReadFile(name)
		g.Expect(validate(text), err).To(Succeed(), name)
	}
}

func TestSchemaAcceptsWhatNewWrites(t *testing.T) {
	g, validate := NewWithT(t), editor(t)
	starter := scaffold.Starter("mine")
	before, examples, _ := bytes.Cut(starter, []byte("# variants:"))
	withVariants := string(before) + "variants:" + strings.ReplaceAll(string(examples), "\n# ", "\n")
	pasted, _, err := scaffold.FromPastes("mine", []scaffold.Paste{{Data: []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: b}}")}})
	g.Expect(err).NotTo(HaveOccurred())
	for _, text := range [][]byte{starter, []byte(withVariants), pasted} {
		g.Expect(validate(text)).To(Succeed())
		g.Expect(scenario.Parse("mine.yaml", text, nil)).NotTo(BeEmpty())
		g.Expect(string(text)).To(HavePrefix("# yaml-language-server: $schema=" + scenarios.SchemaFile + "\n"))
	}
}

func TestSchemaClaimsNoAddress(t *testing.T) {
	NewWithT(t).Expect(regexp.MustCompile(`https?://[^"]*`).FindAllString(string(scenarios.Schema), -1)).
		To(ConsistOf("https://json-schema.org/draft/2020-12/schema"))
}

const sound = `apiVersion: argocd-conformance/v1
kind: Scenario
name: mine
labels: one
timers: {selfHeal: 5s, retry: stock}
settings: {params: {controller.diff.server.side: true}}
steps:
  - {name: install, commit: {fixture: api}}
  - {name: peak, load: {target: Deployment/api, cpu: 2}}
  - name: ask
    sync:
  - {name: synced, eventually: {within: 1m30s, app: {sync: Synced, health: [Healthy, Degraded]}}}
  - {name: quiet, consistently: {comparisons: 2, app: {newOperations: {atMost: 1}, newHistory: 0}}}
variants:
  name: only
  patches: {install: {ref: Deployment/api, jq: .spec.replicas = 3}}
  known: {cause: defect, argocd: 3.1, failsAt: synced, matching: {resources: {ref: Pod, selector: app=api, count: 2}}}
`

func TestSchemaAndLoaderAgree(t *testing.T) {
	g, validate := NewWithT(t), editor(t)
	g.Expect(validate([]byte(sound))).To(Succeed())
	g.Expect(scenario.Parse("mine.yaml", []byte(sound), nil)).To(HaveLen(1))

	for _, mistake := range []struct{ right, wrong string }{
		{"kind: Scenario", "kind: Application"},
		{"conformance/v1", "conformance/v2"},
		{"name: mine", "name: My Bug"},
		{"labels:", "tags:"},
		{"selfHeal: 5s", "selfHeal: 5"},
		{"within: 1m30s", "within: 90"},
		{"within: 1m30s", "within: '90'"},
		{"name: install, ", ""},
		{"fixture: api}", "fixture: api}, sync: {}"},
		{"    sync:\n", ""},
		{"    sync:\n", "    sleep: 5s\n"},
		{"    sync:\n", "    sync: {prune: 'true'}\n"},
		{"target: Deployment/api", "target: deployment/api"},
		{"cpu: 2", "cpu: 2Gi"},
		{", cpu: 2", ""},
		{"sync: Synced", "sync: synced"},
		{"Degraded]", "Broken]"},
		{"comparisons: 2", "comparisons: 0"},
		{"{atMost: 1}", "{max: 1}"},
		{"{atMost: 1}", "{}"},
		{"newHistory: 0", "newHistory: -1"},
		{"cause: defect", "cause: bug"},
		{"argocd: 3.1", "argocd: recent"},
		{"failsAt: synced, ", ""},
		{"ref: Pod, ", ""},
		{"count: 2", "count: two"},
	} {
		g.Expect(sound).To(ContainSubstring(mistake.right))
		text := []byte(strings.Replace(sound, mistake.right, mistake.wrong, 1))
		g.Expect(validate(text)).NotTo(Succeed(), "the schema allows %+v", mistake)
		_, err := scenario.Parse("mine.yaml", text, nil)
		g.Expect(err).To(HaveOccurred(), "the loader allows %+v", mistake)
	}
}
