package timeline

import (
	"encoding/json"
	"io"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type line struct {
	At        float64         `json:"at"`
	Mark      *Mark           `json:"mark,omitempty"`
	Ref       scenario.Ref    `json:"ref,omitzero"`
	Namespace string          `json:"namespace,omitempty"`
	Second    bool            `json:"second,omitempty"`
	Deleted   bool            `json:"deleted,omitempty"`
	Object    scenario.Object `json:"object,omitempty"`
}

// Write writes a timeline as JSON, one event a line, without secrets.
func Write(w io.Writer, events []Event) error {
	encoder := json.NewEncoder(w)
	for _, event := range events {
		entry := line{At: Seconds(event.At), Mark: event.Mark, Ref: event.Key.Ref, Namespace: event.Key.Namespace, Second: event.Key.Second}
		entry.Deleted = event.Mark == nil && event.Object == nil
		if event.Object != nil {
			entry.Object = scenario.Merge(redact.Shown(event.Object), scenario.Object{"metadata": scenario.Object{"managedFields": nil}})
		}
		if err := encoder.Encode(entry); err != nil {
			return err
		}
	}
	return nil
}
