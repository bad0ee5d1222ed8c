package yamlfile

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// splitJSONStream parts JSON values that follow one another, and spells them so that a YAML parser
// takes them with their lines unchanged. Other text is returned whole.
func splitJSONStream(text string) []string {
	if trimmed := strings.TrimSpace(text); trimmed == "" || trimmed[0] != '{' && trimmed[0] != '[' {
		return []string{text}
	}
	var parts []string
	decoder := json.NewDecoder(strings.NewReader(text))
	for start := 0; ; start = int(decoder.InputOffset()) {
		if err := decoder.Decode(&json.RawMessage{}); errors.Is(err, io.EOF) {
			return parts
		} else if err != nil {
			return []string{text}
		}
		parts = append(parts, jsonAsYAML(text[start:decoder.InputOffset()]))
	}
}

var escapes = regexp.MustCompile(`\\[\\/]|\\u[dD][89abAB]..\\u[dD]...`)

// jsonAsYAML replaces what JSON allows and the YAML parser does not: tabs, "\/" and surrogate pairs.
func jsonAsYAML(text string) string {
	return escapes.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", " "), func(escape string) string {
		var character string
		if json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return strings.Trim(strconv.QuoteToASCII(character), `"`)
	})
}

const noBreakAdvice = "a no-break space, as pasted from a web page, stands where YAML needs a plain one; replace it"

var (
	syntaxErrorParts = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	// pasteMistakes are causes of a syntax error that the parser does not name.
	pasteMistakes = []struct {
		pattern *regexp.Regexp
		advice  string
	}{
		{regexp.MustCompile(`(?m)^[ -]*(?:[\w./-]+:)?\x{a0}`), noBreakAdvice},
		{regexp.MustCompile("(?m)^```"), "this is a Markdown fence; remove it"},
	}
)

func syntaxError(file, text string, err error) *Error {
	position, message := Position{File: file}, err.Error()
	if parts := syntaxErrorParts.FindStringSubmatch(message); parts != nil {
		position.Line, _ = strconv.Atoi(parts[1])
		message = parts[2]
	}
	for _, mistake := range pasteMistakes {
		if at := mistake.pattern.FindStringIndex(text); at != nil {
			return &Error{Position{file, 1 + strings.Count(text[:at[0]], "\n")}, "not valid YAML: " + mistake.advice}
		}
	}
	switch {
	case strings.HasPrefix(message, "exceeded max depth"):
		return tooDeep(position)
	case strings.HasPrefix(message, "unknown anchor"):
		// The anchor's name may be a password that starts with a star.
		message = "a value starts with * but names no anchor; put it in quotes"
	case strings.Contains(message, "cannot start any token"):
		message += "; indent with spaces, no tabs, and quote a value that starts with @, % or `"
	default:
		message += "; check the indentation (spaces, no tabs) and the quotes"
	}
	return &Error{position, "not valid YAML: " + message}
}
