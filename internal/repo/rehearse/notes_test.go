package rehearse

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

// docs/upgrade-notes.md promises these.
func TestTheChangesOfTheUpgradeNotesShow(t *testing.T) {
	g, files := NewWithT(t), repotest.Archive(t, "testdata/notes.txtar")
	for _, name := range []string{"excluded", "preserving", "versioned"} {
		files[name+".yaml"] = repotest.App(name)
	}
	files["plugged.yaml"] = repotest.App("plugged", `    plugin: {name: fill, env: [{name: WORD, value: ""}]}`)
	r, err := Run(t.Context(), optionsFor(t, repo.Options{
		Dir: files.Write(t), Offline: true, Plugins: map[string]string{"fill": `sed "s/WORD/${ARGOCD_ENV_WORD-unset}/" *.in`},
	}))
	g.Expect(err).NotTo(HaveOccurred())
	found, _ := findingsOf(r)
	changed := []string{"upgrade out-of-sync", "upgrade rendered-differently"}
	g.Expect(found).To(Equal(map[string][]string{
		"excluded": {"upgrade rendered-differently"}, "preserving": {"upgrade out-of-sync"}, "versioned": changed, "plugged": changed, "filtered": {"upgrade removed"},
	}))
}
