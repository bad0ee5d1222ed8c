package redact

import (
	"net/url"
	"regexp"
	"strings"
)

// Text hides every learnt secret, also one that was cut short, and the credentials in any URL.
func Text(text string) string {
	text = hideLearnt(text)
	if strings.Contains(text, "://") {
		text = credentials.ReplaceAllString(text, "${1}${3}"+Hidden+"@")
	}
	if strings.Contains(text, "Secret") || strings.Contains(text, "stringData") {
		text = quotedData.ReplaceAllString(text, "${1}"+Hidden)
	}
	return text
}

var (
	// A web address may hold a token in place of a user. In other addresses a user alone, such as git@, is no secret.
	credentials = regexp.MustCompile(`(https?://)([^\s/"]+)@|(://[^\s/":@]*:)([^\s/"]+)@`)
	// quotedData is a Secret's data as Go or JSON prints it. What a chart renders may be quoted before anything could learn it.
	quotedData = regexp.MustCompile(`(\b(?:data|stringData)\\*"?:(?:map\[|\{))(?:"(?:\\.|[^"\\\n])*"|[^\]}\n])+`)
)

// WithoutCredentials drops the user and password from a repository's address.
func WithoutCredentials(address string) string { return userInfo.ReplaceAllString(address, "://") }

var userInfo = regexp.MustCompile(`://[^\s/]*@`)

func credentialsIn(text string) (passwords []string) {
	if !strings.Contains(text, "@") {
		return nil
	}
	for _, found := range credentials.FindAllStringSubmatch(text, -1) {
		password := found[2][strings.Index(found[2], ":")+1:] + found[4]
		unescaped, _ := url.PathUnescape(password)
		passwords = append(passwords, password, unescaped)
	}
	return passwords
}

func hideLearnt(text string) string {
	learnt.RLock()
	defer learnt.RUnlock()
	if len(learnt.spellings) == 0 {
		return text
	}
	var out strings.Builder
	// Secrets may overlap, so each position is tried, also inside one that is being hidden.
	done := 0
	for i := 0; i+indexBytes <= len(text); i++ {
		for _, spelling := range learnt.spellings[text[i:i+indexBytes]] {
			end := i + secretLength(text[:i], text[i:], spelling)
			if end > i && i >= done {
				out.WriteString(text[done:i] + Hidden)
			}
			if end > i {
				done = max(done, end)
			}
		}
	}
	return out.String() + text[done:]
}

const (
	// shortestPart is the least of a secret that counts as one where an ellipsis follows.
	shortestPart = 4
	// nearby is how many bytes before a value are searched for its key.
	nearby = 32
)

var (
	// ordinary values occur in any output. To hide them there would garble it, and so give them away.
	ordinary = regexp.MustCompile(`(?is)^(.{0,3}|[a-z]{4}|\d{4,5}|v?\d+(\.\d+){1,2}|false|hidden|secret|password|token|admin|default|argocd|` +
		`local|error|failed|passed|known|unknown|skipped|synced|outofsync|healthy|degraded|progressing|missing|running|succeeded|application)$`)
	word          = regexp.MustCompile(`^([A-Za-z]{1,11}|\d{1,11})$`)
	ellipsis      = regexp.MustCompile(`^( ?\.\.\.|…)`)
	afterPassword = regexp.MustCompile(`(?i)` + passwordKeys + `[\\"']*[:=] ?[\\"']*$`)
)

// secretLength is how many bytes at the start of text must be hidden as that spelling.
func secretLength(before, text, spelling string) int {
	n := 0
	for n < len(text) && n < len(spelling) && text[n] == spelling[n] {
		n++
	}
	if n < len(spelling) && (n < shortestPart || !ellipsis.MatchString(text[n:])) {
		return 0
	}
	value, after := text[:n], text[n:]
	left, right := before[len(strings.TrimRight(before, nameBytes)):], after[:len(after)-len(strings.TrimLeft(after, nameBytes))]
	switch {
	case right == "" && afterPassword.MatchString(before[max(0, len(before)-nearby):]):
		return n
	case ordinary.MatchString(value), learnt.names[value], learnt.names[left+value+right]:
		return 0
	case word.MatchString(value) && (strings.TrimRight(left, "-") == left && left != "" || strings.TrimLeft(right, "-") == right && right != ""):
		// It is only part of a longer word or number.
		return 0
	}
	return n
}

const nameBytes = "abcdefghijklmnopqrstuvwxyz0123456789-"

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
