// Package progress shows a run as it goes: a block that is redrawn on a terminal, and plain lines elsewhere.
package progress

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
)

const (
	redrawEvery = 200 * time.Millisecond
	mostShown   = 8
)

// Display is a run.Listener.
type Display struct {
	w      io.Writer
	colour bool
	// size is nil where w is no terminal.
	size    func() (width, height int)
	started time.Time

	mu          sync.Mutex
	done, total int
	running     []activity
	drawn       int
	ticker      *time.Timer
}

type activity struct {
	job  run.Job
	step string
}

// New returns a display on w. Call Freeze before anything else is written there.
func New(w io.Writer) *Display {
	d := &Display{w: w, colour: page.TakesColour(w), started: time.Now()}
	if file, ok := page.Screen(w); ok {
		d.size = func() (int, int) {
			width, height, err := term.GetSize(int(file.Fd()))
			if err != nil || width == 0 {
				return 80, 24
			}
			return width, height
		}
	}
	return d
}

// Planned starts the count.
func (d *Display) Planned(results int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.total += results
	if d.size != nil && d.ticker == nil {
		d.ticker = time.AfterFunc(0, d.tick)
	}
}

// Note prints a line.
func (d *Display) Note(message string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.print(page.OneLine(message))
}

// Stepped updates a job's line on a terminal.
func (d *Display) Stepped(job run.Job, step string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.IndexFunc(d.running, func(a activity) bool { return a.job == job }); i >= 0 {
		d.running[i].step = step
	} else {
		d.running = append(d.running, activity{job, step})
	}
}

// Finished prints a result. On a terminal, only an unexpected or unfinished one is printed.
func (d *Display) Finished(job run.Job, result report.Result) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.done++
	d.running = slices.DeleteFunc(d.running, func(a activity) bool { return a.job == job })
	if status := result.Status(); d.ticker == nil || status.Unexpected() || status.Unfinished() {
		d.print(fmt.Sprintf("[%d/%d] %s", d.done, d.total, render.Line(result, d.colour)))
	}
}

// Freeze takes the block away. What comes later is printed as plain lines.
func (d *Display) Freeze() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ticker != nil {
		d.ticker.Stop()
		fmt.Fprint(d.w, d.eraser())
	}
	d.ticker, d.drawn = nil, 0
}

func (d *Display) print(line string) {
	fmt.Fprintln(d.w, d.eraser()+line)
	d.drawn = 0
}

func (d *Display) eraser() string {
	if d.drawn == 0 {
		return ""
	}
	return fmt.Sprintf("\r\x1b[%dA\x1b[J", d.drawn)
}

func (d *Display) tick() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ticker == nil {
		return
	}
	width, height := d.size()
	lines := []string{fmt.Sprintf("%d of %d done, %d running, %s", d.done, d.total, len(d.running), time.Since(d.started).Truncate(time.Second))}
	for _, a := range d.running[:min(len(d.running), mostShown, max(height-3, 0))] {
		lines = append(lines, fmt.Sprintf("  %-8s %s: %s", a.job.Release.Version, a.job.Case.Name, a.step))
	}
	var block strings.Builder
	for _, line := range lines {
		// A line that wrapped could not be erased.
		block.WriteString(page.Clip(line, max(width-2, 2)) + "\n")
	}
	fmt.Fprint(d.w, d.eraser()+block.String())
	d.drawn = len(lines)
	d.ticker.Reset(redrawEvery)
}
