package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

func TestNoClusterIsReachedUnaskedOrWithFlagsThatDoNotFit(t *testing.T) {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	t.Chdir(t.TempDir())
	t.Setenv("KUBECONFIG", "config")
	g := NewWithT(t)
	g.Expect(os.WriteFile("config", fmt.Appendf(nil, `{current-context: prod, clusters: [{name: c, cluster: {server: %q}}], contexts: [{name: prod, context: {cluster: c}}]}`, server.URL), 0o600)).To(Succeed())
	const run = "run gate-upgrade --backend existing "
	for args, cure := range map[string]string{
		run:                                                "current context is never used unasked; it has prod",
		run + "--context=":                                 "never used unasked",
		run + "--context staging":                          `no context "staging"; it has prod`,
		run + "--context prod --kubeconfig no":             "give --kubeconfig a file",
		run + "--context prod --timers stock":              "--timers is for a cluster that the run creates",
		run + "--context prod --parallel 0":                "1 or more",
		run + "--context prod --argocd 3.3,3.4":            "of one release",
		run + "--context prod --argocd-namespace A_B":      "no namespace can be called",
		run + "--context prod --harness-address localhost": "--harness-address",
		"run gate-upgrade --context prod":                  "add --backend existing",
		"run gate-upgrade --dry-run":                       "add --backend existing",
		"explore --backend existing":                       "only run can",
		"clean --kubeconfig config":                        "never used unasked",
		"lint . --argocd-namespace argocd":                 "never used unasked",
		"lint . --context prod --live live.yaml":           "keep one",
	} {
		code, output := printed(t, strings.Fields(args)...)
		g.Expect(output).To(ContainSubstring(cure), args)
		g.Expect(code).To(Equal(exit.Usage), args)
	}
	g.Expect(requests.Load()).To(BeZero())

	code, output := printed(t, strings.Fields(run+"--context prod")...)
	g.Expect(output).To(ContainSubstring("has no Argo CD"))
	g.Expect(code).To(Equal(exit.Usage))
}
