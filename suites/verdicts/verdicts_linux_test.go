package verdicts

import (
	"flag"
	"maps"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var (
	repeat = flag.String("repeat", "1", "how often each claim is played")
	busy   = flag.Bool("busy", false, "keep every core busy meanwhile")
)

func TestVerdicts(t *testing.T) { drive.RunSuite(t, "Verdicts") }

type ending struct {
	verdict    report.Verdict
	step, says string
}

var ok = ending{verdict: report.OK}

func fails(step, says string) ending { return ending{report.UnexpectedFailure, step, says} }
func errs(step, says string) ending  { return ending{report.Inconclusive, step, says} }

var claims = map[string]ending{
	"apply-unlike-kubectl":                      ok,
	"chart-error-called-outage":                 fails("deployed", "unexpected EOF"),
	"child-app-never-reconciled/first":          fails("never-compared", ".status"),
	"child-app-never-reconciled/other-settings": fails("never-compared", ".status"),
	"own-name-replaced":                         ok,
	"restart":                                   ok,
	"set-blamed-on-argocd":                      ok,
	"crd-change-is-an-error":                    ok,
	"crd-moves-on":                              ok,
	"destination-moved":                         fails("s4", "was present"),
	"edit-does-nothing":                         errs("s2", `unknown field "date"`),
	"eventually-goes-back":                      fails("s4", `was "bye"`),
	"known-hides-fix/plain":                     ok,
	"known-hides-fix/with-known":                {report.UnexpectedPass, "s2", ""},
	"known-wrong-failure":                       fails("s3", "says nothing of the condition that failed"),
	"same-after-change":                         fails("s4", `was "bye"`),
	"shows-nothing/field":                       errs("claim", `unknown field "date"`),
	"shows-nothing/idle-webhook":                errs("claim", "the webhook changed no Deployment"),
	"shows-nothing/kind":                        errs("claim", "no step makes Secret/settings"),
	"shows-nothing/misspelt-by-jq":              errs("claim", "selfheal"),
	"shows-nothing/name":                        errs("claim", "no step makes ConfigMap/setings"),
	"shows-nothing/namespace":                   errs("claim", "there is no namespace nowhere"),
	"shows-nothing/no-manifests":                errs("claim", "never had an object"),
	"shows-nothing/real-status-field":           ok,
	"shows-nothing/status-field":                errs("claim", `did you mean "conditions"`),
	"shows-nothing/real-list":                   ok,
	"shows-nothing/list":                        errs("claim", `unknown field "metadata.finalisers"`),
	"shows-nothing/same-value":                  errs("claim", "as it was"),
	"shows-nothing/selection":                   errs("claim", "selected nothing"),
	"shows-nothing/selector":                    errs("claim", "selected no Pod"),
	"stale-by-path":                             fails("s3", "OutOfSync"),
	"stale-full-ref":                            fails("s4", "OutOfSync"),
	"window-closes-mid-deletion":                fails("s3", "(no such object)"),
	"window-opens-early":                        ok,
}

func init() {
	for _, pair := range strings.Fields("apply commit create-app delete delete-app edit edit-app load refresh sync terminate upgrade webhook " +
		"child elsewhere generated git moved-tag order published-chart rollback") {
		claims[pair+"/holds"], claims[pair+"/fails"] = ok, fails("claim", "")
	}
	claims["order/fails"] = fails("claim", "order was [ConfigMap/settings present, then Secret/late present] (nothing changed any more)")
}

var _ = Describe("Against a real Argo CD", Ordered, ContinueOnFailure, func() {
	var results []report.Result
	BeforeAll(func() {
		user := drive.NewUser()
		for range runtime.NumCPU() {
			if *busy {
				user.Shell("while :; do :; done")
			}
		}
		// Many rounds outlast the patience of user.Expect.
		output, err := user.Command(drive.Binary(), "run", "claims", "verbs.yaml", "--upgrade-from", "2.12.3", "--repeat", *repeat, "--out", "out").CombinedOutput()
		Expect(err).To(BeAssignableToTypeOf(&exec.ExitError{}), string(output))
		results = user.Report("out").Results
		Expect(results).To(HaveLen(len(claims)))
	})

	for _, name := range slices.Sorted(maps.Keys(claims)) {
		It(name+" is "+string(claims[name].verdict), func() {
			want, got := claims[name], results[slices.IndexFunc(results, func(r report.Result) bool { return r.Scenario == name })]
			Expect(ending{got.Verdict, got.Step, want.says}).To(Equal(want), got.Message)
			Expect(got.Message).To(ContainSubstring(want.says))
			for _, outcome := range got.Runs {
				Expect(outcome).To(Equal(got.Outcome), "in every round")
			}
		})
	}
})

var _ = DescribeTable("A name that cannot exist is refused", func(file, says string) {
	Expect(drive.NewUser().Expect(2, "run", "refused/"+file).Stderr()).To(ContainSubstring(says))
},
	Entry(nil, "absent-alias.yaml", "`app: two`"),
	Entry(nil, "absent-impossible-name.yaml", "api-*"),
)
