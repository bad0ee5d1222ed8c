// Package jq runs users' jq expressions on Kubernetes objects, within a time limit.
package jq

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/itchyny/gojq"
)

// The limits on one run of an expression, all well above real use.
const (
	MaxDuration = 5 * time.Second
	MaxResults  = 10_000
	// MaxGrowth bounds how much the heap may grow meanwhile.
	MaxGrowth = 256 << 20
)

// ErrLimit is in the chain of an error that one of the limits caused.
var ErrLimit = errors.New("simplify the expression")

// Expression is a compiled expression. It sees no files and no environment.
type Expression struct {
	source string
	code   *gojq.Code
}

// Compile parses an expression.
func Compile(source string) (*Expression, error) {
	query, err := gojq.Parse(source)
	var code *gojq.Code
	if err == nil {
		code, err = gojq.Compile(query)
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not a jq expression (%w); write one such as .spec.replicas", source, err)
	}
	return &Expression{source, code}, nil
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
func (e *Expression) Run(input any) ([]any, error) {
	ctx := &budget{Context: context.Background(), done: make(chan struct{})}
	var results []any
	for iter := e.code.RunWithContext(ctx, input); ; {
		result, more := iter.Next()
		if !more {
			if err := checkSize(results); err != nil {
				return nil, fmt.Errorf("%s: %w", e.source, err)
			}
			return results, nil
		}
		if err, failed := result.(error); failed {
			return nil, fmt.Errorf("%s: %w", e.source, err)
		}
		if results = append(results, result); len(results) > MaxResults {
			return nil, fmt.Errorf("%s: more than %d results; %w", e.source, MaxResults, ErrLimit)
		}
	}
}

// budget is the context of one run. gojq asks for Done before each instruction, so the limits need no goroutine.
type budget struct {
	context.Context
	done         chan struct{}
	err          error
	instructions int
	started      time.Time
	heapAtStart  uint64
}

func (b *budget) Done() <-chan struct{} {
	// A plain path ends before the first measurement, and text that doubles is measured at each doubling.
	const unmeasured, interval = 64, 8
	if b.instructions++; b.err != nil || b.instructions < unmeasured || b.instructions%interval != 0 {
		return b.done
	}
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	heap := sample[0].Value.Uint64()
	switch {
	case b.started.IsZero():
		b.started, b.heapAtStart = time.Now(), heap
	case time.Since(b.started) > MaxDuration:
		b.err = fmt.Errorf("it ran for more than %s; %w", MaxDuration, ErrLimit)
	case heap > b.heapAtStart+MaxGrowth:
		b.err = fmt.Errorf("it took more than %d MiB; %w", MaxGrowth>>20, ErrLimit)
	}
	if b.err != nil {
		close(b.done)
	}
	return b.done
}

func (b *budget) Err() error { return b.err }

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
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = Plain(item)
		}
		return list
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
	encoded, err := gojq.Marshal(value)
	if err != nil || !json.Valid(encoded) {
		return fmt.Sprint(value)
	}
	return string(encoded)
}
