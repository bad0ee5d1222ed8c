package yamlfile

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

var escapes = regexp.MustCompile(`\\[\\/]|\\u[dD][89abAB]..\\u[dD]...`)

// withYAMLEscapes rewrites the escapes that JSON has and the YAML parser lacks.
func withYAMLEscapes(text []byte) []byte {
	if !json.Valid(text) {
		return text
	}
	return escapes.ReplaceAllFunc(text, func(escape []byte) []byte {
		var character string
		if json.Unmarshal([]byte(`"`+string(escape)+`"`), &character) != nil {
			return escape
		}
		return []byte(strings.Trim(strconv.QuoteToASCII(character), `"`))
	})
}

const noBreakCure = "a no-break space, as pasted from a web page, stands where YAML needs a plain one; replace it"

var (
	syntaxErrorParts = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	// slips are causes that the parser does not name.
	slips = []struct {
		shows *regexp.Regexp
		cure  string
	}{
		{regexp.MustCompile(`(?m)^[ -]*(?:[\w./-]+:)?\x{a0}`), noBreakCure},
		{regexp.MustCompile("(?m)^```"), "this is a Markdown fence; remove it"},
	}
)

func syntaxError(file string, text []byte, err error) error {
	position, message := Position{File: file}, err.Error()
	if parts := syntaxErrorParts.FindStringSubmatch(message); parts != nil {
		position.Line, _ = strconv.Atoi(parts[1])
		message = parts[2]
	}
	if strings.HasPrefix(message, "exceeded max depth") {
		return tooDeep(position)
	}
	for _, slip := range slips {
		if at := slip.shows.FindIndex(text); at != nil {
			return Position{file, 1 + bytes.Count(text[:at[0]], []byte("\n"))}.Errorf("not valid YAML: %s", slip.cure)
		}
	}
	return position.Errorf("not valid YAML: %s; check the indentation (spaces, no tabs) and the quotes", message)
}
