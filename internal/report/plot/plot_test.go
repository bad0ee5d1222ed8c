package plot

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// scaling has one count a second.
func scaling(counts ...int64) report.Result {
	series := report.ReplicaSeries{Ref: "Deployment/api"}
	for i, count := range counts {
		series.Points = append(series.Points, report.ReplicaPoint{At: float64(i), Replicas: count})
	}
	return report.Result{Plot: &report.Plot{Seconds: float64(len(counts)), Replicas: []report.ReplicaSeries{series}}}
}

func TestSparklinesShareOneScale(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Sparklines([]report.Result{scaling(2, 8, 2, 8), scaling(4), {}})).To(HaveExactElements(
		HaveField("Path", "M0 75H25V0H50V75H75V0H100"), HaveField("Path", "M0 50H100"), BeNil()))
	g.Expect(Sparklines([]report.Result{scaling(1), scaling(2)})).To(HaveEach(BeNil()), "nothing changed")
}

func TestOneDipSurvivesInALongSeries(t *testing.T) {
	counts := make([]int64, 50_000)
	for i := range counts {
		counts[i] = 9 + int64(i%2)
	}
	counts[31_337] = 1
	path := New(scaling(counts...)).Charts[0].Line.Path
	NewWithT(t).Expect(path).To(And(ContainSubstring("H62.67V90"), WithTransform(func(s string) int { return len(s) }, BeNumerically("<", 4000))))
}

func TestFigure(t *testing.T) {
	g := NewWithT(t)
	f := New(report.Result{
		Steps: []report.StepRecord{{Name: "install", Outcome: report.Pass, End: 5}, {Name: "quiet", Outcome: report.Fail, Start: 5, End: 99}},
		Plot: &report.Plot{
			Seconds:    10,
			Sync:       []report.StatusPoint{{At: 1, Status: "Synced"}, {At: 4, Status: "OutOfSync"}},
			Operations: []report.OperationSpan{{Start: 2, End: 3, Phase: "Failed"}, {Start: 10, End: 10, Phase: "Succeeded", SelfHeal: true}},
			Marks:      []report.Mark{{At: 1, Kind: "commit"}, {At: 1.1, Kind: "load"}, {At: 2, Kind: "refresh"}, {At: 6, Kind: "commit"}},
		},
	})
	g.Expect(f.Lanes).To(HaveExactElements(
		HaveField("Bands", []Band{{10, 30, "Synced", "good"}, {40, 60, "OutOfSync", "warning"}}),
		HaveField("Bands", []Band{{20, 10, "failed sync", "bad"}, {99.5, 0.5, "self-heal", "heal"}})))
	g.Expect(f.Flags).To(HaveExactElements(HaveField("Y", 10), HaveField("Y", 30), HaveField("Y", 10)), "close flags stand in two rows")
	g.Expect(f.Notches).To(Equal([]float64{20}))
	g.Expect(f.Failure).To(Equal(&Band{50, 50, "quiet", "bad"}))
	g.Expect(f.Ticks).To(And(HaveLen(6), ContainElement(Tick{40, "4s"})))
	g.Expect(f.Description).To(Equal("It ended OutOfSync. 2 sync operations."))
	g.Expect(New(report.Result{Plot: &report.Plot{Replicas: []report.ReplicaSeries{{Ref: "no points"}}}})).To(BeNil())
}
