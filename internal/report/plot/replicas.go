package plot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Chart follows the replicas of one workload.
type Chart struct {
	Ref       string
	Y, Height int
	Line      Line
	// Levels are labelled replica counts, in pixels from the figure's top.
	Levels []Tick
}

// Line is a replica count over time, as SVG paths in a square of 100.
type Line struct {
	Path, Area string
	// Values lists the first counts.
	Values string
}

// busiest lists the workloads that have any points, those that changed most first.
func busiest(p *report.Plot) []report.ReplicaSeries {
	if p == nil {
		return nil
	}
	series := lists.Where(p.Replicas, func(one report.ReplicaSeries) bool { return len(one.Points) > 0 })
	slices.SortStableFunc(series, func(a, b report.ReplicaSeries) int { return cmp.Compare(len(b.Points), len(a.Points)) })
	return series
}

func byReplicas(a, b report.ReplicaPoint) int { return cmp.Compare(a.Replicas, b.Replicas) }

func peak(series report.ReplicaSeries) int64 {
	return max(slices.MaxFunc(series.Points, byReplicas).Replicas, 1)
}

func depth(replicas, top int64) float64 {
	return round(100 - 100*float64(max(replicas, 0))/float64(top))
}

func newChart(s scale, series report.ReplicaSeries, y int) Chart {
	top := peak(series)
	chart := Chart{Ref: series.Ref, Y: y, Height: chartBody, Line: newLine(s, series.Points, top)}
	lowest := max(slices.MinFunc(series.Points, byReplicas).Replicas, 0)
	if lowest == top {
		chart.Height = chartBody / 4
	}
	for _, level := range []int64{top, lowest, 0} {
		const textHeight = 12
		at := round(float64(y) + depth(level, top)*float64(chart.Height)/100)
		if len(chart.Levels) == 0 || at-chart.Levels[len(chart.Levels)-1].At >= textHeight {
			chart.Levels = append(chart.Levels, Tick{at, strconv.FormatInt(level, 10)})
		}
	}
	return chart
}

func newLine(s scale, points []report.ReplicaPoint, top int64) Line {
	const maxValues = 12
	values := lists.Map(points[:min(len(points), maxValues)], func(point report.ReplicaPoint) string { return fmt.Sprint(point.Replicas) })
	if len(points) > maxValues {
		values = append(values, "…")
	}

	start := s.x(points[0].At)
	var path strings.Builder
	fmt.Fprintf(&path, "M%g %g", start, depth(points[0].Replicas, top))
	for _, point := range thin(points[1:]) {
		fmt.Fprintf(&path, "H%gV%g", s.x(point.At), depth(point.Replicas, top))
	}
	path.WriteString("H100")
	return Line{path.String(), fmt.Sprintf("%sV100H%gZ", path.String(), start), strings.Join(values, ", ")}
}

// thin bounds the size of a long series. It keeps the extremes of each stretch, since the dip is the finding.
func thin(points []report.ReplicaPoint) []report.ReplicaPoint {
	const stretches = 100
	if len(points) <= 3*stretches {
		return points
	}
	var kept []report.ReplicaPoint
	for stretch := range slices.Chunk(points, len(points)/stretches+1) {
		three := []report.ReplicaPoint{slices.MinFunc(stretch, byReplicas), slices.MaxFunc(stretch, byReplicas), stretch[len(stretch)-1]}
		slices.SortStableFunc(three, func(a, b report.ReplicaPoint) int { return cmp.Compare(a.At, b.At) })
		kept = append(kept, three...)
	}
	return kept
}

// Sparklines draws the busiest workload of each result to one scale of replicas, so that they can stand side by side.
// A result without one gets nil, and so do all if no count ever changed.
func Sparklines(results []report.Result) []*Line {
	var top int64
	changed := false
	for _, result := range results {
		if series := busiest(result.Plot); len(series) > 0 {
			top, changed = max(top, peak(series[0])), changed || len(series[0].Points) > 1
		}
	}
	lines := make([]*Line, len(results))
	for i, result := range results {
		if series := busiest(result.Plot); changed && len(series) > 0 {
			lines[i] = new(newLine(scaleOf(result.Plot), series[0].Points, top))
		}
	}
	return lines
}
