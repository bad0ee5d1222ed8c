package scenario_test

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// FuzzParse wants of any text either cases that can be played, or an error that names the file.
func FuzzParse(f *testing.F) {
	f.Add([]byte(sound))
	for _, m := range mistakes {
		f.Add([]byte(changed(m.right, m.wrong)))
	}
	if frozen, err := os.ReadFile(frozenFile); err == nil {
		f.Add(frozen)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		cases, err := scenario.Parse("mine.yaml", text, func(name string) (map[string]gitserver.File, error) {
			if !fs.ValidPath(name) {
				return nil, errors.New("out of reach")
			}
			return scenario.ReadFiles(os.DirFS("testdata"), name)
		})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "mine.yaml:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for _, c := range cases {
			checks := false
			for _, step := range c.Steps {
				if verb, _ := step.Verb(); verb == "" {
					t.Errorf("step %q has no verb", step.Name)
				}
				checks = checks || step.Conditions() != nil
			}
			if !checks || c.Digest == "" {
				t.Errorf("%s has no check or no digest", c.Name)
			}
			_, _ = c.Namespaces(), c.MayRenderSharedNames()
		}
	})
}
