// Package redact keeps secrets out of all output. It learns them where data comes in, and hides them where text goes out.
//
// What it has learnt holds for the whole process, so no caller can pass the wrong set along.
package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Hidden stands in place of a secret.
const Hidden = "(hidden)"

// indexBytes is how much of a spelling's start serves to look it up.
const indexBytes = 2

var learnt = struct {
	sync.RWMutex
	values    map[string]bool
	spellings map[string][]string
	// names are those of objects, scenarios and steps. Output must show them, even where a Secret holds the same word.
	names map[string]bool
}{values: map[string]bool{}, spellings: map[string][]string{}, names: map[string]bool{}}

const passwordKeys = `(?:password|passwd|passphrase|pwd|[._-]pass|token|secret|credentials?|(?:api|access|secret|private|license)[._-]?key)`

var (
	passwordKey = regexp.MustCompile(`(?i)` + passwordKeys + `$`)
	// assignment finds "key: value" and "key=value" in text of any format.
	assignment = regexp.MustCompile(`([\w.-]+)["']?(?::[ \t]+|[ \t]*=[ \t]*|:\B)(?:"((?:\\.|[^"\\\n])*)"|'([^'\n]*)'|([^\s"'{\[|>&*$][^\s,}]*))`)
	// placeholder is an address that a scenario writes in place of the real one.
	placeholder = regexp.MustCompile(`^scenario://[a-z0-9/-]+$`)
	// jqText finds the strings of a jq expression, with the mark before one that is a key or a name.
	jqText = regexp.MustCompile(`([.\[]|name\s*(?::|==)\s*)?("(?:\\.|[^"\\])*")(\s*:)?`)
)

// isPasswordKey leaves out keys such as existingSecret, which hold the name of a Secret.
func isPasswordKey(key string) bool {
	return passwordKey.MatchString("."+key) && !strings.Contains(strings.ToLower(key), "existing")
}

// Learn finds the secrets in JSON-like data, at any depth: the values of Secrets, what a scenario writes to a Secret
// or expects of one, Kustomize's secret literals, and the passwords in URLs and in Helm settings.
func Learn(data any) {
	switch data := data.(type) {
	case string:
		learnCredentials(data)
	case []any:
		for _, item := range data {
			Learn(item)
		}
	case map[string]any:
		if isSecret(data) {
			learnSecret(data)
		}
		if data["kind"] == "Scenario" {
			learnNames(data)
		}
		for key, value := range data {
			switch key {
			case "metadata", "destination", "steps", "variants":
				// Under a Secret's data these keys hold text, which is no name.
				if _, isText := value.(string); !isText {
					learnNames(value)
				}
			case "helm", "plugin", "valuesInline", "merge":
				LearnPasswords(value)
			case "jq", "path":
				if source, _ := value.(string); isSecret(data) || key == "jq" && strings.Contains(strings.ToLower(source), "password") {
					learnJQ(source)
				}
			case "secretGenerator":
				learnLiterals(value)
			}
			Learn(value)
		}
	}
}

// isSecret is true of a Secret, and of a part of a scenario that is about one.
func isSecret(fields map[string]any) bool {
	ref, _ := fields["ref"].(string)
	kind, _, _ := strings.Cut(ref, "/")
	return fields["kind"] == "Secret" || kind == "Secret"
}

func learnSecret(secret map[string]any) {
	metadata, _ := secret["metadata"].(map[string]any)
	labels, _ := metadata["labels"].(map[string]any)
	for _, field := range []string{"data", "stringData"} {
		values, _ := secret[field].(map[string]any)
		for key, value := range values {
			learnNames(key)
			// Argo CD keeps the addresses of repositories and clusters in Secrets, and messages must name those.
			if labels["argocd.argoproj.io/secret-type"] == nil || !slices.Contains([]string{"url", "name", "type", "server", "project"}, key) {
				learnAll(value)
			}
		}
	}
	if merge, ok := secret["merge"].(map[string]any); ok {
		learnSecret(merge)
	}
	if path, _ := secret["path"].(string); !strings.HasPrefix(path, ".metadata.") && path != ".type" {
		learnAll([]any{secret["equals"], secret["matches"]})
	}
}

// learnJQ learns the strings in a jq expression that are no keys.
func learnJQ(source string) {
	for _, found := range jqText.FindAllStringSubmatch(source, -1) {
		if text, err := strconv.Unquote(found[2]); err == nil && found[1]+found[3] == "" {
			learnAll(text)
		}
	}
}

// learnAll takes every value in data as a secret, which may be in base64 and may be a whole file.
func learnAll(data any) {
	switch data := data.(type) {
	case nil, bool:
	case []any:
		for _, item := range data {
			learnAll(item)
		}
	case map[string]any:
		for _, value := range data {
			learnAll(value)
		}
	default:
		text := fmt.Sprint(data)
		learnFile(text)
		if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
			learnFile(string(decoded))
		}
	}
}

// learnFile also learns the parts of a value, since output may quote one line of it, or indent its lines.
func learnFile(text string) {
	if !learnValue(text) {
		return
	}
	learnCredentials(text)
	LearnPasswords(text)
	for line := range strings.Lines(text) {
		// Lines such as "kind: Config" also stand in other files.
		if !strings.Contains(line, ": ") {
			learnValue(strings.TrimSpace(line))
		}
	}
}

// LearnPasswords learns the values whose keys name a password, in Helm values or in the text of a file.
// A chart that fails renders no Secret from which to learn them.
func LearnPasswords(data any) {
	switch data := data.(type) {
	case string:
		for _, found := range assignment.FindAllStringSubmatch(data, -1) {
			if isPasswordKey(found[1]) {
				learnValue(found[2] + found[3] + found[4])
			}
		}
	case []any:
		for _, item := range data {
			LearnPasswords(item)
		}
	case map[string]any:
		for key, value := range data {
			if holdsPassword(data, key) {
				learnFile(fmt.Sprint(value))
			}
			LearnPasswords(value)
		}
	}
}

// holdsPassword also knows the form {name: db.password, value: ...}.
func holdsPassword(fields map[string]any, key string) bool {
	switch fields[key].(type) {
	case nil, bool, []any, map[string]any:
		return false
	}
	name, _ := fields["name"].(string)
	return isPasswordKey(key) || key == "value" && isPasswordKey(name)
}

func learnLiterals(generators any) {
	list, _ := generators.([]any)
	for _, generator := range list {
		fields, _ := generator.(map[string]any)
		literals, _ := fields["literals"].([]any)
		for _, literal := range literals {
			// Without "=" the whole of it may be the value, and Kustomize would quote it.
			text := fmt.Sprint(literal)
			learnFile(strings.Trim(text[strings.Index(text, "=")+1:], `"'`))
		}
	}
}

func learnNames(data any) {
	switch data := data.(type) {
	case string:
		learnt.Lock()
		defer learnt.Unlock()
		learnt.names[data] = true
	case []any:
		for _, item := range data {
			learnNames(item)
		}
	case map[string]any:
		learnNames([]any{data["name"], data["namespace"]})
	}
}

// learnValue tells whether the value is new.
func learnValue(value string) bool {
	learnt.Lock()
	defer learnt.Unlock()
	if learnt.values[value] || value == Hidden || value == "true" || value == "false" || placeholder.MatchString(value) {
		return false
	}
	learnt.values[value] = true
	for _, spelling := range spellingsOf(value) {
		if len(spelling) < indexBytes {
			continue
		}
		if start := spelling[:indexBytes]; !slices.Contains(learnt.spellings[start], spelling) {
			learnt.spellings[start] = append(learnt.spellings[start], spelling)
		}
	}
	return true
}

func spellingsOf(value string) []string {
	plain := strings.TrimSpace(value)
	spellings := []string{
		plain, url.QueryEscape(plain),
		base64.StdEncoding.EncodeToString([]byte(value)), base64.StdEncoding.EncodeToString([]byte(plain)),
		// These are how YAML and Helm's --set quote.
		strings.ReplaceAll(plain, "'", "''"), strings.ReplaceAll(plain, ",", `\,`),
	}
	// A log line quotes an error, which quotes a patch, which quotes the last applied configuration.
	const mostQuotings = 4
	asJSON, _ := json.Marshal(plain)
	for _, quoted := range []string{string(asJSON), strconv.Quote(plain)} {
		for range mostQuotings {
			inner := quoted[1 : len(quoted)-1]
			spellings, quoted = append(spellings, inner), strconv.Quote(inner)
		}
	}
	return spellings
}
