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
	return wanted == nil || slices.Contains([]string{basic, token, request.Header.Get("Private-Token")}, *wanted)
}
