// Package plot lays out a result's timeline for SVG.
// Positions across are percentages and positions down are pixels, so a plot fits any width while its text keeps its size.
package plot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// The heights of a figure's parts.
const (
	flagRow    = 20
	chartTitle = 22
	chartBody  = 120
	laneRow    = 28
	gap        = 12
	axisRow    = 22
)

// What is drawn at most. The evidence holds the rest.
const (
	maxCharts   = 3
	maxFlags    = 30
	maxFlagRows = 3
)

// Figure is a whole plot.
type Figure struct {
	// Top and Bottom bound the charts and lanes.
	Top, Bottom, Height int
	Charts              []Chart
	Lanes               []Lane
	Flags               []Flag
	// Notches are the marks that have no flag.
	Notches []float64
	Ticks   []Tick
	// Failure is the span of the step that failed.
	Failure *Band
	// Key has one band of each look.
	Key []Band
	// Description says in words what the figure shows.
	Description string
}

// Lane is a row of bands.
type Lane struct {
	Name  string
	Y     int
	Bands []Band
}

// Band is a span of time.
type Band struct {
	X, Width float64
	Label    string
	// Look is good, busy, warning, bad, sync or heal.
	Look string
}

// Flag is a numbered action of the harness.
type Flag struct {
	report.Mark
	Number int
	X      float64
	Y      int
}

// Tick is a labelled position on an axis.
type Tick struct {
	At    float64
	Label string
}

// scale turns seconds into a percentage of the width.
type scale struct{ seconds float64 }

func scaleOf(p *report.Plot) scale { return scale{min(max(p.Seconds, 0.001), 1e9)} }

func (s scale) x(at float64) float64 { return round(100 * min(max(at, 0), s.seconds) / s.seconds) }

// band stays wide enough to see, however short the span.
func (s scale) band(start, end float64, label, look string) Band {
	const narrowest = 0.5
	width := max(round(s.x(end)-s.x(start)), narrowest)
	return Band{min(s.x(start), round(100-width)), width, label, look}
}

func round(value float64) float64 { return math.Round(value*100) / 100 }

// New lays out a result's plot. It is nil if there is nothing to draw.
func New(result report.Result) *Figure {
	p := result.Plot
	if p == nil || len(busiest(p))+len(p.Sync)+len(p.Health)+len(p.Operations) == 0 {
		return nil
	}
	s := scaleOf(p)
	f := &Figure{Ticks: s.ticks()}
	f.addMarks(s, p.Marks)
	f.Bottom = f.Top
	series := busiest(p)
	var words []string
	for _, one := range series[:min(len(series), maxCharts)] {
		chart := newChart(s, one, f.Bottom+chartTitle)
		f.Charts = append(f.Charts, chart)
		f.Bottom = chart.Y + chart.Height + gap
		words = append(words, fmt.Sprintf("Replicas of %s: %s.", one.Ref, chart.Line.Values))
	}
	f.addLane("status", s.statusBands(p.Sync))
	f.addLane("health", s.statusBands(p.Health))
	f.addLane("syncs", s.operationBands(p.Operations))
	f.Height = f.Bottom + axisRow
	if len(p.Sync) > 0 {
		words = append(words, "It ended "+p.Sync[len(p.Sync)-1].Status+".")
	}
	f.Description = strings.Join(append(words, page.Count(len(p.Operations), "sync operation")+"."), " ")

	if i := slices.IndexFunc(result.Steps, func(step report.StepRecord) bool { return step.Outcome == report.Fail }); i >= 0 {
		step := result.Steps[i]
		f.Failure = new(s.band(step.Start, step.End, step.Name, "bad"))
	}
	return f
}

func (f *Figure) addMarks(s scale, marks []report.Mark) {
	// A flag is about this wide on a phone.
	const flagWidth = 6.5
	var rowEnds []float64
	for _, mark := range marks {
		x := s.x(mark.At)
		if mark.Kind == "refresh" || len(f.Flags) == maxFlags {
			f.Notches = append(f.Notches, x)
			continue
		}
		row := slices.IndexFunc(rowEnds, func(end float64) bool { return end <= x })
		if row < 0 && len(rowEnds) < maxFlagRows {
			row, rowEnds = len(rowEnds), append(rowEnds, 0)
		} else if row < 0 {
			row = slices.Index(rowEnds, slices.Min(rowEnds))
		}
		rowEnds[row] = x + flagWidth
		f.Flags = append(f.Flags, Flag{mark, len(f.Flags) + 1, x, row*flagRow + flagRow/2})
	}
	f.Notches = slices.Compact(f.Notches)
	f.Top = len(rowEnds) * flagRow
}

func (f *Figure) addLane(name string, bands []Band) {
	if len(bands) == 0 {
		return
	}
	f.Lanes = append(f.Lanes, Lane{name, f.Bottom, slices.Compact(bands)})
	f.Bottom += laneRow
	for _, band := range bands {
		if key := (Band{Label: band.Label, Look: band.Look}); !slices.Contains(f.Key, key) {
			f.Key = append(f.Key, key)
		}
	}
}

func (s scale) statusBands(points []report.StatusPoint) []Band {
	var bands []Band
	for i, point := range points {
		end := s.seconds
		if i+1 < len(points) {
			end = points[i+1].At
		}
		if point.Status != "" {
			bands = append(bands, s.band(point.At, end, point.Status, statusLook(point.Status)))
		}
	}
	return bands
}

func statusLook(status string) string {
	switch status {
	case "Synced", "Healthy":
		return "good"
	case "Progressing", "Suspended":
		return "busy"
	case "OutOfSync", "Missing":
		return "warning"
	}
	return "bad"
}

func (s scale) operationBands(operations []report.OperationSpan) []Band {
	var bands []Band
	for _, operation := range operations {
		label, look := "sync", "sync"
		if operation.SelfHeal {
			label, look = "self-heal", "heal"
		}
		switch operation.Phase {
		case "Succeeded":
		case "Failed", "Error":
			label, look = "failed "+label, "bad"
		default:
			label, look = "unfinished "+label, "busy"
		}
		bands = append(bands, s.band(operation.Start, operation.End, label, look))
	}
	return bands
}

func (s scale) ticks() []Tick {
	step := niceStep(s.seconds / 6)
	var ticks []Tick
	for i := 0.0; i*step <= s.seconds; i++ {
		ticks = append(ticks, Tick{s.x(i * step), fmt.Sprintf("%.6gs", i*step)})
	}
	return ticks
}

// niceStep rounds up to 1, 2 or 5 times a power of ten.
func niceStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}
