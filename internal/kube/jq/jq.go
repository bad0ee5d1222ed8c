// Package jq runs users' jq expressions on Kubernetes objects, within limits on time and memory.
package jq

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"github.com/itchyny/gojq"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// Expression is a compiled expression. It sees no files and no environment.
type Expression struct {
	source  string
	code    *gojq.Code
	lenient func() (*gojq.Code, error)
}

// Compile parses an expression.
func Compile(source string) (*Expression, error) {
	if len(source) > MaxSourceBytes {
		return nil, fmt.Errorf("longer than %d KiB; %w", MaxSourceBytes>>10, ErrLimit)
	}
	code, err := compile(source, func(reflect.Value) {})
	if err != nil {
		return nil, fmt.Errorf("%q is not a jq expression (%w); write one such as .spec.replicas", source, err)
	}
	return &Expression{source, code, sync.OnceValues(func() (*gojq.Code, error) { return compile(source, makeIterationOptional) })}, nil
}

func compile(source string, rewrite func(tree reflect.Value)) (*gojq.Code, error) {
	query, err := gojq.Parse(source)
	if err != nil {
		return nil, err
	}
	rewrite(reflect.ValueOf(query))
	return gojq.Compile(query)
}

// UnmarshalText compiles text.
func (e *Expression) UnmarshalText(text []byte) error {
	compiled, err := Compile(string(text))
	if err == nil {
		*e = *compiled
	}
	return err
}

// MarshalText returns the source.
func (e *Expression) MarshalText() ([]byte, error) { return []byte(e.source), nil }

func (e *Expression) String() string { return e.source }

// Run returns every result for input, which must come from Plain.
func (e *Expression) Run(input any) ([]any, error) { return e.run(e.code, input) }

func (e *Expression) run(code *gojq.Code, input any) ([]any, error) {
	results, err := withinLimits(func(ctx context.Context) ([]any, error) {
		var results []any
		for iter := code.RunWithContext(ctx, input); ; {
			result, more := iter.Next()
			if !more {
				return results, checkSize(results)
			}
			if err, failed := result.(error); failed {
				return nil, printable(err, input)
			}
			results = append(results, result)
			if len(results) > MaxResults {
				return nil, fmt.Errorf("more than %d results; %w", MaxResults, ErrLimit)
			}
		}
	})
	if err != nil {
		// The error may quote the input.
		redact.Learn(input)
		redact.LearnPasswords(input)
		return nil, fmt.Errorf("%s: %w", e.source, err)
	}
	return results, nil
}

// Plain returns a deep copy of JSON-like data with the number types that jq knows.
func Plain(value any) any {
	switch value := value.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[key] = Plain(item)
		}
		return object
	case []any:
		return lists.Map(value, Plain)
	case int64:
		return int(value)
	default:
		return value
	}
}

// Equal compares as jq does, so 1 equals 1.0.
func Equal(a, b any) bool { return gojq.Compare(a, b) == 0 }

// Format returns a value as JSON.
func Format(value any) string {
	// Marshal never returns an error.
	encoded, _ := gojq.Marshal(value)
	return string(encoded)
}
