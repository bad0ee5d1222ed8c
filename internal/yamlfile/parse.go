// Package yamlfile reads YAML and JSON as people keep them, within stated limits, and knows every value's line.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits, all well above real use.
const (
	MaxBytes = 32 << 20
	MaxDepth = 200
	// MaxSeparators bounds the values in a file before they are parsed, which takes 200 bytes each.
	MaxSeparators = 1_000_000
	// MaxAliasedNodes bounds the values that aliases may add to a file.
	MaxAliasedNodes = 200_000
	// MaxAliasedBytes bounds the text that aliases may add to a file.
	MaxAliasedBytes = 16 << 20
)

// Position is a place in a file. Line is 0 where the whole file is meant.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Errorf returns an Error at this position.
func (p Position) Errorf(format string, args ...any) error {
	return &Error{Position: p, Message: fmt.Sprintf(format, args...)}
}

// Error is a fault in a file.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return e.String() + ": " + e.Message }

// Normalise returns data as UTF-8 with LF line ends and no byte-order mark. Line numbers stay as they were.
func Normalise(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("the text is not UTF-8; save it as UTF-8")
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// Parse returns the root node of each document that is not empty. After an error it returns those before the fault.
func Parse(file string, data []byte) ([]*yaml.Node, error) {
	if len(data) > MaxBytes {
		return nil, Position{File: file}.Errorf("the file is larger than %d MiB; split it", MaxBytes>>20)
	}
	text, err := Normalise(data)
	if err != nil {
		return nil, Position{File: file}.Errorf("%v", err)
	}
	if separators(text) > MaxSeparators {
		return nil, Position{File: file}.Errorf("the file has more than %d values or separators; split it", MaxSeparators)
	}
	roots, fault := parse(file, string(text), 0)
	if fault != nil {
		return roots, fault
	}
	return roots, nil
}

var (
	documentStart  = regexp.MustCompile(`(?m)^---(?:[ \t].*)?$`)
	onlyDirectives = regexp.MustCompile(`^(\s*[#%].*\n)*\s*$`)
)

// ParseEach parses each document alone, so that a broken one does not hide the rest. It also returns the normalised text.
// The limits on aliases hold for each document, and the caller bounds the size.
func ParseEach(file string, data []byte) (text string, roots []*yaml.Node, faults []*Error) {
	normal, err := Normalise(data)
	if err != nil {
		return "", nil, []*Error{{Position{File: file}, err.Error()}}
	}
	text = string(normal)
	start, linesBefore := 0, 0
	for _, marker := range append(documentStart.FindAllStringIndex(text, -1), []int{len(text)}) {
		part := text[start:marker[0]]
		if !onlyDirectives.MatchString(part) {
			more, fault := parse(file, part, linesBefore)
			roots = append(roots, more...)
			if fault != nil {
				fault.Line = max(fault.Line, linesBefore+1)
				faults = append(faults, fault)
			}
		}
		start, linesBefore = marker[0], linesBefore+strings.Count(part, "\n")
	}
	return text, roots, faults
}

func parse(file, text string, linesBefore int) (roots []*yaml.Node, fault *Error) {
	limits := limiter{file: file}
	for _, part := range splitJSONStream(text) {
		for decoder := yaml.NewDecoder(strings.NewReader(part)); ; {
			var document yaml.Node
			if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				fault = syntaxError(file, part, err)
				fault.Line += linesBefore
				return roots, fault
			}
			root := document.Content[0]
			shiftLines(root, linesBefore)
			if fault := limits.check(root, 0, nil); fault != nil {
				return roots, fault
			}
			if !isNull(root) {
				roots = append(roots, root)
			}
		}
		linesBefore += strings.Count(part, "\n")
	}
	return roots, nil
}

func shiftLines(node *yaml.Node, by int) {
	node.Line += by
	for _, inner := range node.Content {
		shiftLines(inner, by)
	}
}

// separators counts the marks that can bring in a value. Each brings two at most.
func separators(text []byte) (count int) {
	for _, mark := range []string{",", "[", "{", ":", "?", "- ", "-\t", "-\n"} {
		count += bytes.Count(text, []byte(mark))
	}
	return count
}

func tooDeep(at Position) *Error {
	return &Error{at, fmt.Sprintf("values are nested more than %d deep; flatten them", MaxDepth)}
}

type limiter struct {
	file         string
	aliasedNodes int
	aliasedBytes int
}

// check walks the tree as its readers will, so an alias that holds itself ends at the depth limit.
func (l *limiter) check(node *yaml.Node, depth int, alias *yaml.Node) *Error {
	if depth > MaxDepth {
		return tooDeep(Position{l.file, node.Line})
	}
	if alias != nil {
		l.aliasedNodes++
		l.aliasedBytes += len(node.Value)
		if l.aliasedNodes > MaxAliasedNodes || l.aliasedBytes > MaxAliasedBytes {
			return &Error{Position{l.file, alias.Line}, fmt.Sprintf("aliases expand to more than %d values or %d MiB; use fewer",
				MaxAliasedNodes, MaxAliasedBytes>>20)}
		}
	}
	if node.Kind == yaml.AliasNode {
		if alias == nil {
			alias = node
		}
		return l.check(node.Alias, depth+1, alias)
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && resolve(child).Kind != yaml.ScalarNode {
			return &Error{Position{l.file, child.Line}, "a key must be plain text; if this is a template, render it first or put it in quotes"}
		}
		if err := l.check(child, depth+1, alias); err != nil {
			return err
		}
	}
	return nil
}
