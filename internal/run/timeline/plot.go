package timeline

import (
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Seconds is a time as reports hold it.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// Plot returns what a report draws of a timeline and one of its Applications.
func Plot(events []Event, app string, end time.Duration) *report.Plot {
	p := plotter{Plot: report.Plot{Seconds: Seconds(end)}}
	for _, event := range events {
		switch at := Seconds(event.At); {
		case event.Mark != nil && event.Mark.Kind == Acted:
			p.Marks = append(p.Marks, report.Mark{At: at, Kind: event.Mark.Verb, Label: event.Mark.Step})
		case event.Mark != nil && event.Mark.Kind == Committed && len(p.Marks) > 0:
			// The step may first have waited for Argo CD to catch up.
			p.Marks[len(p.Marks)-1].At = at
		case event.App != nil && event.Key.Name == app:
			p.app(at, event.App)
		case event.Key.Kind != "ReplicaSet":
			p.replicas(at, event)
		}
	}
	return &p.Plot
}

type plotter struct {
	report.Plot
	operating bool
}

func (p *plotter) app(at float64, app *argocd.Application) {
	p.Sync = withStatus(p.Sync, at, app.Status.Sync.Status)
	p.Health = withStatus(p.Health, at, app.Status.Health.Status)
	if app.Operation != nil && !p.operating {
		p.Operations = append(p.Operations, report.OperationSpan{Start: at, End: p.Seconds, SelfHeal: app.Operation.IsSelfHeal()})
	}
	if app.Operation != nil || p.operating {
		span := &p.Operations[len(p.Operations)-1]
		span.Phase, p.operating = app.Phase(), app.Operation != nil
		if !p.operating {
			span.End = at
		}
	}
}

func withStatus(points []report.StatusPoint, at float64, status string) []report.StatusPoint {
	if status == "" || len(points) > 0 && points[len(points)-1].Status == status {
		return points
	}
	return append(points, report.StatusPoint{At: at, Status: status})
}

func (p *plotter) replicas(at float64, event Event) {
	spec, _ := event.Object["spec"].(scenario.Object)
	replicas, scalable := spec["replicas"].(int)
	ref := event.Key.Kind + "/" + event.Key.Name
	i := slices.IndexFunc(p.Replicas, func(series report.ReplicaSeries) bool { return series.Ref == ref })
	if deleted := event.Object == nil && i >= 0; !scalable && !deleted {
		return
	}
	if i < 0 {
		i, p.Replicas = len(p.Replicas), append(p.Replicas, report.ReplicaSeries{Ref: ref})
	}
	if points := p.Replicas[i].Points; len(points) == 0 || points[len(points)-1].Replicas != int64(replicas) {
		p.Replicas[i].Points = append(points, report.ReplicaPoint{At: at, Replicas: int64(replicas)})
	}
}
