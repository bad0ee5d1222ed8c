package repo

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
)

const (
	// Hidden stands in place of a Secret's value.
	Hidden = "(hidden)"
	// Replacing shorter values would garble a message, and so give them away.
	minSecretLength = 5
	maxMessage      = 400
)

type secretValues struct {
	values   map[string]bool
	replacer *strings.Replacer
}

func (s *secretValues) add(value string) {
	if s.values == nil {
		s.values = map[string]bool{}
	}
	if value = strings.TrimSpace(value); len(value) >= minSecretLength && value != "false" {
		s.values[value], s.values[base64.StdEncoding.EncodeToString([]byte(value))], s.replacer = true, true, nil
	}
}

func (s *secretValues) collect(objects []*Object) {
	for _, object := range objects {
		if object.GetKind() != "Secret" {
			continue
		}
		for _, field := range []string{"data", "stringData"} {
			values, _ := object.Object[field].(map[string]any)
			for key, value := range values {
				// Argo CD keeps the addresses of repositories and clusters in Secrets, and messages must name those.
				if object.GetLabels()["argocd.argoproj.io/secret-type"] != "" && slices.Contains([]string{"url", "name", "type", "server", "project"}, key) {
					continue
				}
				s.add(fmt.Sprint(value))
				if decoded, err := base64.StdEncoding.DecodeString(fmt.Sprint(value)); err == nil && field == "data" {
					s.add(string(decoded))
				}
			}
		}
	}
}

func (s *secretValues) collectLiterals(generators []types.SecretArgs) {
	for _, generator := range generators {
		for _, literal := range generator.LiteralSources {
			// Without "=" the whole of it may be the value, and Kustomize would quote it.
			s.add(literal[strings.Index(literal, "=")+1:])
		}
	}
}

var sensitiveKey = regexp.MustCompile(`(?i)(password|passwd|token|secret|apikey|secretkey|privatekey)$`)

// collectSensitive takes a chart's values that are bound for a Secret by their keys, since a chart that fails renders none.
func (s *secretValues) collectSensitive(trees ...map[string]any) {
	for _, tree := range trees {
		for key, value := range tree {
			switch value := value.(type) {
			case map[string]any:
				s.collectSensitive(value)
			case string:
				if sensitiveKey.MatchString(key) && !strings.HasPrefix(key, "existing") {
					s.add(value)
				}
			}
		}
	}
}

// Redact hides the credentials in URLs, and every value of a Secret that was read or rendered, plain or in base64.
func (r *Repository) Redact(text string) string {
	if r.secrets.replacer == nil {
		var pairs []string
		for _, value := range slices.SortedFunc(maps.Keys(r.secrets.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			pairs = append(pairs, value, Hidden)
		}
		r.secrets.replacer = strings.NewReplacer(pairs...)
	}
	return r.secrets.replacer.Replace(displayURL(text))
}

func (r *Repository) redactMessages() {
	var failures []*Failure
	for _, app := range r.Apps {
		r.secrets.collect(app.Objects)
		failures = append(failures, app.Failure)
	}
	for _, bundle := range r.Unclaimed {
		r.secrets.collect(bundle.Objects)
		failures = append(failures, bundle.Failure)
	}
	for _, set := range r.AppSets {
		failures = append(failures, set.Failure)
	}
	// This call also readies Redact for concurrent use.
	r.Redact("")
	for _, failure := range failures {
		if failure == nil {
			continue
		}
		if failure.Message = r.Redact(failure.Message); len(failure.Message) > maxMessage {
			failure.Message = strings.ToValidUTF8(failure.Message[:maxMessage], "") + "…"
		}
	}
}

// Helm and Kustomize print whole objects, patches and lines of input in their errors.
var quotedInput = regexp.MustCompile("(?s)(map\\[|\\[?\\{|\\\\n|\n|`|patch: |literal source|invalid utf8|illegal base64|unknown anchor|not a valid key name).*")

// Kustomize gives the cause after a plugin's whole configuration.
var quotedConfig = regexp.MustCompile("(?s) with config: `.*?\n`")

// WithoutQuotedInput cuts a message off where it starts to quote an object or a file.
func WithoutQuotedInput(message string) string {
	message = quotedConfig.ReplaceAllString(message, "")
	return quotedInput.ReplaceAllStringFunc(strings.ReplaceAll(message, "interface {}", "any"), func(rest string) string {
		if strings.HasPrefix(rest, "literal source") {
			return "a literal is not KEY=VALUE"
		}
		return "…"
	})
}
