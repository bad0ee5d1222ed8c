package player

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

// evidenceLimit keeps a frozen process from holding up the report.
const evidenceLimit = 20 * time.Second

// Plot returns what a report draws of the timeline so far.
func (p *Player) Plot() *report.Plot {
	events, _ := p.recorder.Events()
	return timeline.Plot(events, p.AppName(), p.Now())
}

// Diff returns the controller's own field-level diff of the case's Applications.
func (p *Player) Diff(ctx context.Context) ([]argocd.FieldDiff, error) {
	ctx, cancel := context.WithTimeout(ctx, min(evidenceLimit, p.Deadline))
	defer cancel()
	var diffs []argocd.FieldDiff
	for _, app := range p.currentApps() {
		more, err := p.argo.Diff(ctx, app.Metadata.Name)
		if err != nil {
			return diffs, err
		}
		for _, diff := range more {
			// The controller does not mask the stringData of a Secret that it cannot parse.
			if kind, _, _ := strings.Cut(diff.Resource, "/"); diff.Path != "." {
				diff.Live, diff.Desired = redact.About(kind, diff.Live), redact.About(kind, diff.Desired)
			}
			diffs = append(diffs, diff)
		}
	}
	return diffs, nil
}

// SaveEvidence writes files into dir, and returns their names with the controller's diff.
// What cannot be read from the cluster is noted in its file; only a failure to write is an error.
func (p *Player) SaveEvidence(ctx context.Context, dir string) (names []string, diff []argocd.FieldDiff, err error) {
	diff, diffErr := p.Diff(ctx)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, diff, err
	}
	events, _ := p.recorder.Events()
	for _, file := range []struct {
		name  string
		write func(io.Writer) error
	}{
		{"diff.txt", func(w io.Writer) error { return errors.Join(writeDiff(redact.Writer{To: w}, diff), diffErr) }},
		{"application.yaml", p.writeApps},
		{"objects.yaml", p.writeObjects},
		{"events.txt", func(w io.Writer) error { return p.writeEvents(ctx, redact.Writer{To: w}) }},
		{"timeline.jsonl", func(w io.Writer) error { return timeline.Write(w, events) }},
	} {
		var content bytes.Buffer
		if err := file.write(&content); err != nil {
			fmt.Fprintf(&content, "# incomplete: %q\n", redact.Text(err.Error()))
		}
		if err := os.WriteFile(filepath.Join(dir, file.name), content.Bytes(), 0o666); err != nil {
			return names, diff, err
		}
		names = append(names, file.name)
	}
	return names, diff, nil
}

func writeDiff(w io.Writer, diff []argocd.FieldDiff) error {
	if len(diff) == 0 {
		fmt.Fprintln(w, "# no field differs in the controller's comparison")
	}
	for _, field := range diff {
		if _, err := fmt.Fprintf(w, "%s %s\n  live:    %s\n  desired: %s\n", field.Resource, field.Path,
			cmp.Or(field.Live, "(absent)"), cmp.Or(field.Desired, "(absent)")); err != nil {
			return err
		}
	}
	return nil
}

func (p *Player) writeApps(w io.Writer) error {
	return writeYAML(w, lists.Map(p.currentApps(), func(app *timeline.App) object { return app.Object }))
}

func (p *Player) writeObjects(w io.Writer) error {
	state, _ := p.current()
	var objects []object
	for _, key := range slices.SortedFunc(maps.Keys(state.Objects), func(a, b timeline.Key) int { return strings.Compare(a.String(), b.String()) }) {
		objects = append(objects, state.Objects[key])
	}
	return writeYAML(w, objects)
}

func writeYAML(w io.Writer, objects []object) error {
	for _, item := range objects {
		document, err := yaml.Marshal(redact.Shown(item))
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "---\n%s", document)
	}
	return nil
}

func (p *Player) writeEvents(ctx context.Context, w io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, min(evidenceLimit, p.Deadline))
	defer cancel()
	list := func(namespace, selector string) ([]corev1.Event, error) {
		found, err := p.cluster.Kube.Typed.CoreV1().Events(namespace).List(ctx, metav1.ListOptions{FieldSelector: selector})
		if err != nil {
			return nil, err
		}
		return found.Items, nil
	}
	own, ownErr := list(p.namespace, "")
	argo, argoErr := list(p.argo.Info().Namespace, "involvedObject.name="+p.AppName())
	events := slices.Concat(own, argo)
	slices.SortStableFunc(events, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
	for _, event := range events {
		fmt.Fprintf(w, "%s %s %s/%s %s: %s\n", event.LastTimestamp.UTC().Format(time.TimeOnly), event.Type,
			event.InvolvedObject.Kind, event.InvolvedObject.Name, event.Reason, event.Message)
	}
	return errors.Join(ownErr, argoErr)
}
