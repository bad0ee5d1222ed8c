package gitserver

import (
	"io"
	"net/http"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

func TestTheMirroredIndexLeadsToAnotherPortThatWantsThePasswordToo(t *testing.T) {
	g := NewWithT(t)
	repo := served(t)
	charts, err := PackCharts(map[string]File{"Chart.yaml": {Data: []byte("{name: tiny, version: 1.0.0}")}})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(repo.Publish(charts)).To(Succeed())
	repo.Protect("k3y")
	get := func(url, password string) []byte {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		g.Expect(err).NotTo(HaveOccurred())
		request.SetBasicAuth("user", password)
		answer, err := http.DefaultClient.Do(request)
		g.Expect(err).NotTo(HaveOccurred())
		defer func() { _ = answer.Body.Close() }()
		body, err := io.ReadAll(answer.Body)
		g.Expect(err).NotTo(HaveOccurred())
		return body
	}
	archiveIn := func(path string) string {
		var index struct{ Entries map[string][]Chart }
		g.Expect(yaml.Unmarshal(get(repo.URL+path, "k3y"), &index)).To(Succeed())
		return index.Entries["tiny"][0].URLs[0]
	}

	mirrored := archiveIn("/mirrored/index.yaml")
	g.Expect(mirrored).NotTo(HavePrefix(strings.TrimSuffix(repo.server.baseURL, repo.server.prefix) + "/"))
	g.Expect(get(mirrored, "k3y")).To(Equal(charts[0].archive))
	g.Expect(string(get(mirrored, "other"))).To(ContainSubstring("has a password"))
	g.Expect(archiveIn("/index.yaml")).To(Equal("tiny-1.0.0.tgz"))
}
