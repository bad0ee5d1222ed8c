package redact

import (
	"errors"
	"regexp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

var (
	// Errors quote whole patches, objects, command lines and lines of input, with values that never reached a Secret.
	quotedInput = regexp.MustCompile("(?s)`[^`]*`|(map\\[|[&\\[]?\\{|invalid utf8|illegal base64|unknown anchor|not a valid key name).*")
	// The API server quotes the value that it refuses.
	refusedValue = regexp.MustCompile(`(?s)(Secret "[^"]*" is invalid|Invalid value: "\\?[{&]).*`)
)

// Message is Text for an error about a user's checkout. It also drops the objects and files that the error quotes.
func Message(message string) string {
	message = quotedInput.ReplaceAllString(strings.ReplaceAll(Text(message), "interface {}", "any"), "…")
	return refusedValue.ReplaceAllString(message, "$1…")
}

// Helm and Kustomize go on to print whole files and patches.
var quotedFile = regexp.MustCompile("(?s)(\\\\n|\n|`|patch: ).*")

// RendererMessage is Message for Helm, Kustomize and kubectl. It cuts the message off where that starts to quote a file.
func RendererMessage(message string) string {
	if before, _, found := strings.Cut(message, "literal source"); found {
		message = before + "a literal is not KEY=VALUE"
	}
	return quotedFile.ReplaceAllString(Message(message), "…")
}

// ErrorWithLog is Message for each line of an error, which may be nil or end with a log.
func ErrorWithLog(err error) error {
	if err == nil {
		return nil
	}
	// A line of a log in JSON is one object, and worth keeping.
	safe := func(line string) string { return Message(strings.TrimPrefix(strings.TrimSpace(line), "{")) }
	return errors.New(strings.Join(lists.Map(strings.Split(Text(err.Error()), "\n"), safe), "\n"))
}
