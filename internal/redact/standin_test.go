package redact_test

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

func TestStandInsKeepWhatIsEqualAndWhatDiffers(t *testing.T) {
	secret := map[string]any{
		"apiVersion": "v1", "kind": "Secret", "metadata": map[string]any{"name": "login"},
		"data":       map[string]any{"a": "cGx1bS10YXJ0LTQxMQ=="},
		"stringData": map[string]any{"b": "plum-tart-411", "c": "pear-cake-522"},
	}
	NewWithT(t).Expect(json.Marshal(redact.WithStandIns(secret))).To(MatchJSON(`{
		"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login"},
		"data": {"a": "c3RhbmQtaW4tMQ=="}, "stringData": {"b": "stand-in-1", "c": "stand-in-2"}}`))
}
