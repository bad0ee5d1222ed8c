package redact

import (
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Text hides every learnt secret, also one that was cut short, and drops the credentials from any URL.
func Text(text string) string {
	text = hideLearnt(WithoutCredentials(text))
	if strings.Contains(text, "Secret") || strings.Contains(text, "stringData") {
		text = quotedData.ReplaceAllString(text, "${1}"+Hidden)
	}
	return text
}

// About is Text for what is said about an object of a kind. Of a Secret, any part of it may be a value.
func About(kind, text string) string {
	if kind == "Secret" && text != "" {
		return Hidden
	}
	return Text(text)
}

var (
	// quotedData is a Secret's data as Go or JSON prints it. What a chart renders may be quoted before anything could learn it.
	quotedData = regexp.MustCompile(`(\b(?:data|stringData)\\*"?:(?:map\[|\{))(?:\\.|"(?:\\.|[^"\\\n])*"|[^\]}\n])+`)
	// credentials allows for a password with a slash that nobody escaped, unless it reads as a port.
	credentials = regexp.MustCompile(`://([^\s/":]*)(?::([^\s/"]*|[^\s/"\d][^\s"@]*))?@`)
)

// WithoutCredentials drops the user and password from the URLs in text.
func WithoutCredentials(text string) string {
	// A user alone may be a token, but git@ is part of how people know an address.
	return credentials.ReplaceAllStringFunc(text, func(found string) string {
		if found == "://git@" {
			return found
		}
		return "://"
	})
}

func learnCredentials(text string) {
	for _, found := range credentials.FindAllStringSubmatch(text, -1) {
		unescaped, _ := url.PathUnescape(found[2])
		learnValue(found[2])
		learnValue(unescaped)
	}
}

func hideLearnt(text string) string {
	learnt.RLock()
	defer learnt.RUnlock()
	if len(learnt.spellings) == 0 {
		return text
	}
	var out strings.Builder
	// Secrets may overlap, so the end of one that is being hidden is searched too.
	done := 0
	for i := 0; i+indexBytes <= len(text); i = max(i+1, done-nearby) {
		for _, spelling := range learnt.spellings[text[i:i+indexBytes]] {
			n := secretLength(text[:i], text[i:], spelling)
			if n == 0 {
				continue
			}
			if i >= done {
				out.WriteString(text[done:i] + Hidden)
			}
			done = max(done, i+n)
		}
	}
	return out.String() + text[done:]
}

const (
	// shortestPart is the least of a secret that counts as one where an ellipsis follows.
	shortestPart = 4
	// nearby is how many bytes around a value are searched for its key, or for a name that holds it.
	nearby = 64
)

var (
	// ordinary values occur in any output. To hide them there would garble it, and so give them away.
	ordinary = regexp.MustCompile(`(?is)^(.{0,3}|[a-z]{4}|\d{4,5}|v?\d+(\.\d+){1,2}|hidden|secret|password|token|admin|default|argocd|` +
		`local|error|failed|passed|known|unknown|skipped|synced|outofsync|healthy|degraded|progressing|missing|running|succeeded|application)$`)
	// A short word or number is no secret where it is only part of a longer one. An escape such as \n ends a word.
	word          = regexp.MustCompile(`^([A-Za-z]{1,11}|\d{1,11})$`)
	endsInWord    = regexp.MustCompile(`(^|[^\\])[[:alnum:]]$`)
	startsInWord  = regexp.MustCompile(`^[[:alnum:]]`)
	ellipsis      = regexp.MustCompile(`^( ?\.\.\.|…)`)
	afterPassword = regexp.MustCompile(`(?i)` + passwordKeys + `[\\"']*(,?\s*[\\"]*value[\\"]*)?[:=] ?[\\"']*$`)
)

// secretLength is how many bytes at the start of text must be hidden as that spelling.
func secretLength(before, text, spelling string) int {
	n := 0
	for n < len(text) && n < len(spelling) && text[n] == spelling[n] {
		n++
	}
	if n < len(spelling) && (n < shortestPart || !ellipsis.MatchString(text[n:min(n+len(" ..."), len(text))])) {
		return 0
	}
	value, before, after := text[:n], before[max(0, len(before)-nearby):], text[n:min(n+nearby, len(text))]
	nameStart, nameEnd := len(strings.TrimRight(before, nameBytes)), len(after)-len(strings.TrimLeft(after, nameBytes))
	switch {
	case nameEnd == 0 && afterPassword.MatchString(before):
		return n
	case ordinary.MatchString(value), learnt.names[value], learnt.names[before[nameStart:]+value+after[:nameEnd]]:
		return 0
	case word.MatchString(value) && (endsInWord.MatchString(before) || startsInWord.MatchString(after)):
		return 0
	}
	return n
}

const nameBytes = "abcdefghijklmnopqrstuvwxyz0123456789-"

var (
	noEntry      = regexp.MustCompile(`^(\s*$|#|\{\{)`)
	passwordName = regexp.MustCompile(`(?i)^- name: .*(password|token)["']?\s*$`)
	secretKind   = regexp.MustCompile(`kind["']?\s*:\s*["']?Secret\b`)
	dataKey      = regexp.MustCompile(`\b(?:data|stringData)["']?\s*:\s*(\S?)`)
)

// SecretLines tells which lines of a YAML file, or of a template for one, may not be quoted.
// It goes by indentation too, since a Secret's value may be too short to recognise, or folded over lines.
func SecretLines(lines []string) []bool {
	secret := make([]bool, len(lines))
	for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
		for end < len(lines) && !strings.HasPrefix(lines[end], "---") {
			end++
		}
		isSecret, dataIndent := slices.ContainsFunc(lines[start:end], secretKind.MatchString), math.MaxInt
		for i := start; i < end; i++ {
			content := strings.TrimLeft(lines[i], " ")
			indent := len(lines[i]) - len(content)
			if indent <= dataIndent && !noEntry.MatchString(content) {
				dataIndent = math.MaxInt
			}
			secret[i] = dataIndent < math.MaxInt || Text(lines[i]) != lines[i]
			if opens := dataKey.FindStringSubmatch(content); isSecret && opens != nil || passwordName.MatchString(content) {
				secret[i], dataIndent = secret[i] || opens != nil && opens[1] != "", min(dataIndent, indent)
			}
		}
	}
	return secret
}
