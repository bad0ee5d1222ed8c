package redact

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// WithStandIns is Object for what is yet to be played. Each secret becomes a plain word of its own,
// so values that were equal stay equal, and a change of one stays a change.
func WithStandIns(object map[string]any) map[string]any {
	return standIns{}.put(object, Object(object)).(map[string]any)
}

// standIns holds the word for each secret so far.
type standIns map[string]string

// put walks data beside its hidden copy.
func (s standIns) put(data, hidden any) any {
	switch hidden := hidden.(type) {
	case []any:
		for i := range hidden {
			hidden[i] = s.put(data.([]any)[i], hidden[i])
		}
	case map[string]any:
		for _, key := range lists.Keys(hidden) {
			hidden[key] = s.put(data.(map[string]any)[key], hidden[key])
		}
	case string:
		return s.text(fmt.Sprint(data), hidden)
	}
	return hidden
}

func (s standIns) text(original, hidden string) string {
	decoded, err := base64.StdEncoding.DecodeString(original)
	switch encodedMark := base64.StdEncoding.EncodeToString([]byte(Hidden)); {
	case hidden == encodedMark || hidden == Hidden && err == nil && Text(string(decoded)) == Hidden:
		return base64.StdEncoding.EncodeToString([]byte(s.word(string(decoded))))
	case hidden == Hidden:
		return s.word(original)
	}
	return strings.ReplaceAll(hidden, Hidden, "stand-in")
}

func (s standIns) word(secret string) string {
	if s[secret] == "" {
		s[secret] = fmt.Sprint("stand-in-", len(s)+1)
	}
	return s[secret]
}
