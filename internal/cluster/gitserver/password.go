package gitserver

import (
	"net/http"
	"slices"
	"strings"
)

// Protect makes the server refuse every request for the repository that lacks the password.
func (r *Repo) Protect(password string) { r.password.Store(&password) }

// admits takes the password from basic authentication with any user, or as a token.
func (r *Repo) admits(request *http.Request) bool {
	_, basic, _ := request.BasicAuth()
	_, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	wanted := r.password.Load()
	if rule := r.pushes.Load(); rule != nil {
		// The password for pushes lets its holder fetch too.
		if basic == rule.password || isPush(request) {
			return basic == rule.password
		}
	}
	return wanted == nil || slices.Contains([]string{basic, token, request.Header.Get("Private-Token")}, *wanted)
}
