package release

import "strings"

// Span is the releases that have something. An empty bound is open.
type Span struct {
	// Since is the release that brought it.
	Since string `json:"since,omitempty"`
	// Removed is the first release without it.
	Removed string `json:"removed,omitempty"`
}

// Contains counts a candidate as its release. What is no version is contained, as nothing says that it is not.
func (s Span) Contains(version string) bool {
	version, _, _ = strings.Cut(version, "-")
	return parse(version) == nil || Compare(version, s.Since) >= 0 && (s.Removed == "" || Compare(version, s.Removed) < 0)
}

// Words says when the span begins and ends, as in "since 2.4.0, removed in 3.0.0".
func (s Span) Words() string {
	var parts []string
	if s.Since != "" {
		parts = append(parts, "since "+s.Since)
	}
	if s.Removed != "" {
		parts = append(parts, "removed in "+s.Removed)
	}
	return strings.Join(parts, ", ")
}
