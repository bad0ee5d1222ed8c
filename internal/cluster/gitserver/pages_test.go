package gitserver

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestPagesAnswerByPathAndQueryOnlyWithThePassword(t *testing.T) {
	g := NewWithT(t)
	repo := served(t)
	repo.ServePages(map[string]File{"a.json": {Data: []byte("all")}, "a.json?state=open": {Data: []byte("open")}, "a/b": {Data: []byte("inner")},
		"a.json?input.zone=north": {Data: []byte("northern")}, "a.json?input.zone=western": {Data: []byte("western")}})
	repo.Protect("k3y")

	const bearer = "Bearer k3y"
	for _, want := range []struct {
		method, path, header, value string
		status                      int
		body                        string
	}{
		{http.MethodGet, "/a", "Authorization", bearer, http.StatusOK, "all"},
		{http.MethodPost, "/a/?state=closed", "Authorization", "Basic dTprM3k=", http.StatusOK, "northern"},
		{http.MethodGet, "/a?state=closed", "Authorization", bearer, http.StatusOK, "all"},
		{http.MethodGet, "/a?page=1&state=open", "Private-Token", "k3y", http.StatusOK, "open"},
		{http.MethodGet, "/a/b", "Authorization", bearer, http.StatusOK, "inner"},
		{http.MethodGet, "/b", "Authorization", bearer, http.StatusNotFound, "not found"},
		{http.MethodGet, "/a", "Authorization", "Bearer other", http.StatusUnauthorized, "has a password"},
		{http.MethodGet, "/info/refs?service=git-upload-pack", "Accept", "*/*", http.StatusUnauthorized, "has a password"},
	} {
		sent := map[string]string{http.MethodPost: `{"input": {"zone": "north"}}`}[want.method]
		request, answer := httptest.NewRequestWithContext(t.Context(), want.method, repo.URL+want.path, strings.NewReader(sent)), httptest.NewRecorder()
		request.Header.Set(want.header, want.value)
		repo.server.serve(answer, request)
		g.Expect(answer.Code).To(Equal(want.status), want.path)
		g.Expect(io.ReadAll(answer.Body)).To(ContainSubstring(want.body), want.path)
	}
}

func TestARequestToAWSIsAnsweredByItsOperationAndItsCaller(t *testing.T) {
	repo := served(t)
	repo.ServePages(map[string]File{"codecommit/List.json?key=pod&region=north-1": {Data: []byte("listed")}})
	for key, status := range map[string]int{"pod": http.StatusOK, "other": http.StatusNotFound} {
		request, answer := httptest.NewRequestWithContext(t.Context(), http.MethodPost, repo.URL, nil), httptest.NewRecorder()
		request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential="+key+"/20300101/north-1/codecommit/aws4_request")
		request.Header.Set("X-Amz-Target", "CodeCommit_20150413.List")
		repo.server.serve(answer, request)
		NewWithT(t).Expect(answer.Code).To(Equal(status), key)
	}
}
