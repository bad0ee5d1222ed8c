package jq

import "fmt"

// The limits on one result. A short expression can give a huge value whose parts share memory.
const (
	MaxValues    = 1_000_000
	MaxTextBytes = 32 << 20
	MaxDepth     = 200
)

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
			if s.bytes += len(key); depth >= MaxDepth || !s.fits(item, depth+1) {
				return false
			}
		}
	}
	return s.values <= MaxValues && s.bytes <= MaxTextBytes
}
