package gitserver

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// ServePages makes the repository's URL a web server that has these files and nothing else.
func (r *Repo) ServePages(files map[string]File) { r.pages.Store(&files) }

// servePage answers any method. Of the files that fit the request, the one with the longest name wins.
func servePage(w http.ResponseWriter, request *http.Request, pages map[string]File, path string) error {
	// What cannot be parsed fits no condition.
	_ = request.ParseForm()
	query := request.Form
	if operation, ok := awsPage(request.Header, query); ok {
		path = operation
	}
	var body map[string]any
	if json.NewDecoder(request.Body).Decode(&body) == nil {
		addFields(query, "", body)
	}
	best := ""
	for name := range pages {
		if fits(name, strings.TrimSuffix(path, "/"), query) && (len(name) > len(best) || len(name) == len(best) && name < best) {
			best = name
		}
	}
	if best == "" {
		http.NotFound(w, request)
		return nil
	}
	if strings.Contains(best, ".json") {
		w.Header().Set("Content-Type", "application/json")
	}
	_, err := w.Write(pages[best].Data)
	return err
}

// addFields lets the fields of a JSON body count as parameters, with dots in the names of nested ones.
func addFields(query url.Values, prefix string, fields map[string]any) {
	for name, value := range fields {
		if inner, ok := value.(map[string]any); ok {
			addFields(query, prefix+name+".", inner)
		} else {
			query.Add(prefix+name, fmt.Sprint(value))
		}
	}
}

// fits takes a name such as a/b.json?state=open. The ending lets a/b be both a page and a folder.
func fits(name, path string, query url.Values) bool {
	file, conditions, _ := strings.Cut(name, "?")
	wanted, err := url.ParseQuery(conditions)
	for key, values := range wanted {
		if !slices.Equal(query[key], values) {
			return false
		}
	}
	return err == nil && (file == path || file == path+".json")
}
