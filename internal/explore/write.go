package explore

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
)

// The result's files.
const (
	JSONFile     = "explore.json"
	MarkdownFile = "explore.md"
)

// Prepare makes sure that dir can be written, and that no earlier finding would be lost in it or taken for a new one.
func Prepare(dir string) error {
	for _, folder := range []string{FindingsFolder, unconfirmedFolder} {
		if earlier, _ := os.ReadDir(filepath.Join(dir, folder)); len(earlier) > 0 {
			return exit.Usagef("%s holds an earlier run's scenarios; move it away, or name another folder with --out", filepath.Join(dir, folder))
		}
	}
	return render.Prepare(dir)
}

// Save writes the result into dir.
func (r *Result) Save(dir string) error {
	redact.Fields(r, "Name", "File", "Digest")
	encoded, err := json.MarshalIndent(r, "", "  ")
	var markdown bytes.Buffer
	r.Write(page.Markdown(&markdown), dir)
	return errors.Join(err, render.WriteFile(filepath.Join(dir, JSONFile), append(encoded, '\n')), render.WriteFile(filepath.Join(dir, MarkdownFile), markdown.Bytes()))
}

// mostShown is how many lines of a list a page has. The JSON file has them all.
const mostShown = 8

// Write ends with the findings, so that they stay on a screen.
func (r *Result) Write(out page.Writer, dir string) {
	out.Title("Exploration of Argo CD " + r.ArgoCD)
	if len(r.Kinds) > 0 {
		out.Table([][]string{{"kind"}, {"edits"}, {"fields reached"}}, lists.Map(r.Kinds, func(kind *Reach) []page.Cell {
			return []page.Cell{{Text: kind.Kind}, {Text: strconv.Itoa(kind.Edits)}, {Text: fmt.Sprintf("%d of %d", len(kind.Fields), kind.OutOf)}}
		}))
	}
	list := func(heading string, items []string) {
		if len(items) > 0 {
			out.Heading(heading)
		}
		for _, item := range firstOf(items) {
			out.Item(page.Clip(item, 300))
		}
	}
	list("Warnings", r.Warnings)
	list("Left out", r.LeftOut)
	list("Edits that plain apply does not deploy either", r.NotDeployed)
	list("Unconfirmed", lists.Map(r.Unconfirmed, func(d Doubt) string { return fmt.Sprintf("%s (%s): %s", d.Edit, cmp.Or(d.File, "not saved"), d.Why) }))
	if len(r.Findings) > 0 {
		out.Heading("Findings")
	}
	for _, f := range r.Findings {
		f.write(out, dir)
	}
	summary := fmt.Sprintf("%s, in %.0f s with the seed %d.", r.counts(), r.Seconds, r.Seed)
	if differences := lists.Where(r.Findings, func(f *Finding) bool { return f.NotOn != "" }); r.Against != "" {
		summary += fmt.Sprintf(" %s between %s and %s.", page.Count(len(differences), "difference"), r.ArgoCD, r.Against)
	}
	out.Paragraph(page.Plain, summary)
}

func (f *Finding) write(out page.Writer, dir string) {
	out.Entry(page.Plain, f.headline())
	out.Fact("what", f.Title+".")
	out.Fact("on", f.ArgoCD)
	out.Fact("not so on", f.NotOn)
	out.Fact("known from", strings.Join(f.Known, ", "))
	out.Fact("shown by "+page.Count(f.Failures, "edit"), strings.Join(firstOf(f.Edits), "\n"))
	if f.File != "" {
		out.Code("scenario", filepath.Join(dir, f.File))
	}
	if f.Unfinished {
		out.Fact("unfinished", "The run ended before it was shrunk and replayed on a new cluster. `shrink` can go on with it.")
	}
}

func firstOf(items []string) []string {
	if len(items) <= mostShown {
		return items
	}
	return append(items[:mostShown:mostShown], fmt.Sprintf("and %d more in %s", len(items)-mostShown, JSONFile))
}
