package jq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/itchyny/gojq"
)

// The limits on an expression and on one run of it, all well above real use.
const (
	MaxSourceBytes = 16 << 10
	MaxDuration    = 4 * time.Second
	MaxResults     = 10_000
	// MaxGrowth bounds how much memory the process may take on meanwhile.
	MaxGrowth = 256 << 20
)

// The limits on one result. A short expression can give a huge value whose parts share memory.
const (
	MaxValues    = 1_000_000
	MaxTextBytes = 32 << 20
	MaxDepth     = 200
)

// ErrLimit is in the chain of an error that one of the limits caused.
var ErrLimit = errors.New("simplify the expression")

var interrupted atomic.Bool

// Interrupt is for a process that is about to end: from now on, no expression is waited for.
func Interrupt() { interrupted.Store(true) }

// withinLimits watches from outside, since one call of a built-in function can take any time and ignores its context.
// Such a call is left running.
func withinLimits(work func(context.Context) ([]any, error)) ([]any, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	started, before := time.Now(), memoryInUse()
	var results []any
	done := make(chan error, 1)
	go func() {
		var err error
		results, err = work(ctx)
		done <- err
	}()
	ticker := time.NewTicker(2 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return results, err
		case <-ticker.C:
		}
		switch {
		case len(done) > 0:
		case interrupted.Load():
			return nil, errors.New("it was interrupted")
		case time.Since(started) > MaxDuration:
			return nil, fmt.Errorf("it ran for more than %s; %w", MaxDuration, ErrLimit)
		case memoryInUse() > before+MaxGrowth:
			return nil, fmt.Errorf("it took more than %d MiB; %w", MaxGrowth>>20, ErrLimit)
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}

// bareCause is the part of an error of jq's that quotes no value.
var bareCause = regexp.MustCompile(`(expected an? [a-z]+ but got|cannot iterate over): (null|boolean|number|string|array|object)|^\w+ cannot be applied`)

// printable replaces an error that carries a value too large to write out, as error(...) can.
// Of a Secret it quotes nothing, since the expression may have changed a value beyond recognition.
func printable(err error, input any) error {
	if carrier, ok := errors.AsType[gojq.ValueError](err); ok {
		err = cmp.Or(checkSize(carrier.Value()), err)
	}
	if object, _ := input.(map[string]any); object["kind"] == "Secret" && !errors.Is(err, ErrLimit) {
		return errors.New(cmp.Or(bareCause.FindString(err.Error()), "it failed on the Secret"))
	}
	return err
}

// checkSize refuses a value that would be too large to write out or compare.
func checkSize(value any) error {
	if !(&size{}).fits(value, 0) {
		return fmt.Errorf("a result has more than %d values, %d MiB of text or %d levels; %w", MaxValues, MaxTextBytes>>20, MaxDepth, ErrLimit)
	}
	return nil
}

type size struct{ values, bytes int }

func (s *size) fits(value any, depth int) bool {
	s.values++
	switch value := value.(type) {
	case string:
		s.bytes += len(value)
	case []any:
		for _, item := range value {
			if depth >= MaxDepth || !s.fits(item, depth+1) {
				return false
			}
		}
	case map[string]any:
		for key, item := range value {
			s.bytes += len(key)
			if depth >= MaxDepth || !s.fits(item, depth+1) {
				return false
			}
		}
	}
	return s.values <= MaxValues && s.bytes <= MaxTextBytes
}
