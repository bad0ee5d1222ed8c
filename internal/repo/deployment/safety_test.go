package deployment

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

func learnSecret(value string) {
	redact.Learn(map[string]any{"kind": "Secret", "data": map[string]any{"key": base64.StdEncoding.EncodeToString([]byte(value))}})
}

func TestRedactHidesSecretValuesAndQuotedInput(t *testing.T) {
	learnSecret(`live"value`)
	for message, want := range map[string]string{
		`plain live"value, quoted "live\"value", encoded bGl2ZSJ2YWx1ZQ==`: `plain (hidden), quoted "(hidden)", encoded (hidden)`,
		`error when applying patch: {"data":{"key":"never-stored"}}`:       "error when applying patch: …",
		"`helm template . --set password=never-stored` failed":             "… failed",
		`Secret "db" is invalid: data[k]: Invalid value: "never-stored"`:   `Secret "db" is invalid…`,
		"fetch https://user:never-stored@git.example.com/x":                "fetch https://git.example.com/x",
	} {
		NewWithT(t).Expect(redact.Message(message)).To(Equal(want))
	}
}

func TestRedactDiffShowsOnlyWhatCannotBeASecret(t *testing.T) {
	g := NewWithT(t)
	learnSecret("live-value")
	diffs := []argocd.FieldDiff{
		{Resource: "Secret/db", Path: ".data.key", Live: `"abc"`},
		{Resource: "ConfigMap/db", Path: ".data.url", Live: `"db://live-value"`, Desired: `"db://never-stored"`},
		{Resource: "ConfigMap/db", Path: ".data.long", Live: `"cut in the middle of live-va…`},
		{Resource: "Deployment/db", Path: ".spec.replicas", Live: "7", Desired: "2"},
	}
	values := func(resources ...argocd.ManagedResource) (all []string) {
		for _, diff := range RedactDiff(diffs, resources) {
			all = append(all, diff.Live, diff.Desired)
		}
		return all
	}
	const hidden = `"(hidden)"`
	g.Expect(values()).To(Equal([]string{hidden, "", `"db://(hidden)"`, `"db://never-stored"`, hidden, "", "7", "2"}))
	g.Expect(values(argocd.ManagedResource{Kind: "Secret", Modified: true})).To(Equal([]string{hidden, "", hidden, hidden, hidden, "", "7", "2"}))
}

func TestSettingsThatRunProgramsOrLogManifestsAreDropped(t *testing.T) {
	g, s := NewWithT(t), &Deployment{repository: open(t, t.TempDir())}
	s.repository.Settings = argocd.Settings{
		Config: map[string]string{
			buildOptionsKey:     "--enable-exec --enable-helm --helm-command=./helm --load-restrictor=LoadRestrictionsNone --enable-alpha-plugins",
			"kustomize.path.v5": "./kustomize", "repositories": "- url: x", "resource.exclusions": "[]",
		},
		Params: map[string]string{"controller.log.level": "debug", "application.namespaces": "*", "hydrator.enabled": "true", "controller.diff.server.side": "true"},
	}
	settings := s.settings()
	g.Expect(settings.Config).To(And(
		HaveKeyWithValue(buildOptionsKey, "--enable-helm --load-restrictor LoadRestrictionsNone"), HaveKey("resource.exclusions"),
		HaveKeyWithValue("kustomize.path.v5", "kustomize"), Not(HaveKey("repositories")),
	))
	g.Expect(settings.Params).To(And(HaveKey("controller.diff.server.side"), Not(HaveKey("controller.log.level")), Not(HaveKey("application.namespaces"))))
	g.Expect(settings.Params).NotTo(HaveKey(argocd.HydratorParam), "a rehearsal must never push")
	g.Expect(s.standIns).To(ContainElement(HaveField("Name", buildOptionsKey)))
}

func TestCheckOutputSeesThroughLinks(t *testing.T) {
	g, dir, beside := NewWithT(t), t.TempDir(), t.TempDir()
	g.Expect(os.Mkdir(filepath.Join(dir, "inner"), 0o700)).To(Succeed())
	g.Expect(os.Symlink(filepath.Join(dir, "inner"), filepath.Join(beside, "link"))).To(Succeed())
	repository := open(t, dir)
	for _, out := range []string{dir, filepath.Join(dir, "new", "out"), filepath.Join(beside, "link", "out")} {
		g.Expect(exit.CodeOf(CheckOutput(repository, out))).To(Equal(exit.Usage), out)
	}
	g.Expect(CheckOutput(repository, filepath.Join(beside, "out"))).To(Succeed())
}
