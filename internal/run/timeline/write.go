package timeline

import (
	"encoding/json"
	"io"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type line struct {
	At        float64         `json:"at"`
	Mark      *Mark           `json:"mark,omitempty"`
	Ref       scenario.Ref    `json:"ref,omitzero"`
	Namespace string          `json:"namespace,omitempty"`
	Deleted   bool            `json:"deleted,omitempty"`
	Object    scenario.Object `json:"object,omitempty"`
}

// Write writes a timeline as JSON, one event a line, without the values of Secrets.
func Write(w io.Writer, events []Event) error {
	encoder := json.NewEncoder(w)
	for _, event := range events {
		entry := line{At: Seconds(event.At), Mark: event.Mark, Ref: event.Key.Ref, Namespace: event.Key.Namespace}
		if entry.Deleted = event.Mark == nil && event.Object == nil; event.Object != nil {
			entry.Object = scenario.Merge(Redact(event.Object), scenario.Object{"metadata": scenario.Object{"managedFields": nil}})
		}
		if err := encoder.Encode(entry); err != nil {
			return err
		}
	}
	return nil
}

// Redact returns an object with the values hidden if it is a Secret.
func Redact(object scenario.Object) scenario.Object {
	if object["kind"] != "Secret" {
		return object
	}
	data, _ := object["data"].(scenario.Object)
	hidden := scenario.Object{}
	for key := range data {
		hidden[key] = "(hidden)"
	}
	return scenario.Merge(object, scenario.Object{
		"data":     hidden,
		"metadata": scenario.Object{"annotations": scenario.Object{"kubectl.kubernetes.io/last-applied-configuration": nil}},
	})
}
