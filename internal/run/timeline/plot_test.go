package timeline

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func TestACommitIsPlottedWhenItWasMade(t *testing.T) {
	plot := Plot([]Event{
		{At: time.Second, Mark: &Mark{Kind: Acted, Verb: "load", Step: "peak"}},
		{At: 2 * time.Second, Mark: &Mark{Kind: Acted, Verb: "commit", Step: "change"}},
		{At: 9 * time.Second, Mark: &Mark{Kind: Committed, Step: "change"}},
	}, "app", time.Minute)
	NewWithT(t).Expect(plot.Marks).To(Equal([]report.Mark{{At: 1, Kind: "load", Label: "peak"}, {At: 9, Kind: "commit", Label: "change"}}))
}
