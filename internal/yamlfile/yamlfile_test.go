package yamlfile

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

type object = map[string]any

func TestValues(t *testing.T) {
	g := NewWithT(t)
	documents, err := Parse("f", []byte(`
base: &base {a: 1, b: 2}
merged: {b: 3, <<: [*base, {a: 9, c: 4}]}
scalars: [2024-01-02, .inf, 0644, 1.5, "7", ~, true]
old: [yes, Off, "yes", !!str no, maybe]`))
	g.Expect(documents, err).To(HaveLen(1))
	g.Expect(Value(documents[0])).To(Equal(object{
		"base": object{"a": 1, "b": 2}, "merged": object{"a": 1, "b": 3, "c": 4},
		"scalars": []any{"2024-01-02", ".inf", 0o644, 1.5, "7", nil, true},
		"old":     []any{"yes", "Off", "yes", "no", "maybe"},
	}))
	g.Expect(ManifestValue(documents[0])).To(HaveKeyWithValue("old", []any{true, false, "yes", "no", "maybe"}))
}

type sample struct {
	At      Position `json:"-"`
	Version string   `json:"version"`
	Count   int      `json:"count"`
	On      *bool    `json:"on"`
	Items   []sample `json:"items"`
}

func decode(text string) (s sample, err error) {
	documents, err := Parse("f", []byte(text))
	if err == nil {
		err = Decode("f", documents[0], &s)
	}
	return s, err
}

func TestDecodeKeepsTextAndLines(t *testing.T) {
	NewWithT(t).Expect(decode("\ufeffversion: 3.10\r\n\r\nitems:\r  on: false")).To(Equal(sample{
		At: Position{"f", 1}, Version: "3.10", Items: []sample{{At: Position{"f", 4}, On: new(false)}},
	}))
}

func TestDecodeTellsEveryFault(t *testing.T) {
	_, err := decode("cuont: 1\ncount: 1.5\non: 'true'\nversion: [a]\nitems: [7]\non: true")
	NewWithT(t).Expect(strings.Split(err.Error(), "\n")).To(ConsistOf(
		`f:1: unknown field "cuont" in the file; did you mean "count"?`,
		"f:2: count takes a whole number, without quotes",
		"f:3: on takes true or false, without quotes",
		"f:4: version takes text; put it in quotes",
		"f:5: an item of items takes fields, as in {key: value}",
		HavePrefix(`f:6: "on" is given twice`),
	))
}

func TestTextThatIsNotUTF8IsRefused(t *testing.T) {
	for _, text := range []string{"version: caf\xe9", "v\x00:\x00"} {
		NewWithT(t).Expect(decode(text)).Error().To(MatchError("f: the text is not UTF-8; save it as UTF-8"))
	}
}

func TestJSONsOwnEscapes(t *testing.T) {
	NewWithT(t).Expect(decode(`{"version": "\ud83d\ude00 \u00fc \/ \\ud83d\\ude00"}`)).To(HaveField("Version", `😀 ü / \ud83d\ude00`))
}

func TestSlipsOfPastingAreNamed(t *testing.T) {
	for text, told := range map[string]string{
		"count: 1\nversion:\u00a0a\non: true": "f:2: not valid YAML: a no-break space",
		"items:\n\u00a0\u00a0count: 1":        "f:2: a no-break space",
		"```yaml\ncount: 1\n```":              "f:1: not valid YAML: this is a Markdown fence",
		"version:":                            "f:1: version is empty",
	} {
		_, err := decode(text)
		NewWithT(t).Expect(err).To(MatchError(HavePrefix(told)))
	}
}

func TestParseEachReadsPastABrokenDocument(t *testing.T) {
	g := NewWithT(t)
	_, documents, faults := ParseEach("f", []byte("{\"c\": 1}\n{\t\"d\": \"\\/\"}\n---\nb: *hunter2\n---\na: yes\n---\ne: {{ x }}\n"))
	values := map[int]any{}
	for _, document := range documents {
		values[document.Line] = Unstructured(document)
	}
	g.Expect(values).To(Equal(map[int]any{6: object{"a": true}, 1: object{"c": int64(1)}, 2: object{"d": "/"}}))
	g.Expect(faults).To(HaveExactElements(
		MatchError("f:3: not valid YAML: a value starts with * but names no anchor; put it in quotes"),
		MatchError(HavePrefix("f:8: a key must be plain text")),
	))
}

func TestTextAfterJSONIsNotDropped(t *testing.T) {
	_, err := Parse("f", []byte(`{"a": 1}}`+"\n"+`{"b": 2}`))
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("not valid YAML")))
}
