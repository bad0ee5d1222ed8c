package player

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const (
	configMaps   = "configmaps"
	applications = "applications"
	// tick is the pace at which the scripted programs look for work, on synctest's clock.
	tick = 20 * time.Millisecond
)

type address struct{ resource, namespace, name string }

// write is one entry of the cluster's history. Its version is its index plus one.
type write struct {
	address
	object  object
	deleted bool
	at      time.Time
}

// apiServer is a scripted API server, whose watches lag, drop and expire as a seed decides.
type apiServer struct {
	mu      sync.Mutex
	history []write
	random  *rand.Rand
	// lag is how long each resource's watches take to deliver.
	lag map[string]time.Duration
	// dropOdds is the chance that a watch ends in place of delivering an event, and expiryOdds that it has then lost its past.
	dropOdds, expiryOdds float64
	// compacted makes that past unreadable too.
	compacted bool
}

var discovery = map[string]string{
	"/api":    `{"versions": ["v1"]}`,
	"/api/v1": `{"groupVersion": "v1", "resources": [{"name": "configmaps", "kind": "ConfigMap", "namespaced": true}]}`,
	"/apis":   `{"groups": []}`,

	"/api/v1/namespaces": `{"apiVersion": "v1", "kind": "Namespace"}`,
	"/apis/rbac.authorization.k8s.io/v1/namespaces/argocd-conformance/rolebindings": `{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "RoleBinding"}`,
}

// asOf returns the objects after so many writes. The lock must be held, as for put.
func (s *apiServer) asOf(version int) map[address]object {
	objects := map[address]object{}
	for _, each := range s.history[:version] {
		if objects[each.address] = each.object; each.deleted {
			delete(objects, each.address)
		}
	}
	return objects
}

func (s *apiServer) get(at address) object { return s.asOf(len(s.history))[at] }

// put writes an object, unless that changes nothing. Nil deletes it.
func (s *apiServer) put(at address, next object) object {
	before, deleted := s.get(at), next == nil
	if deleted {
		next = before
	}
	stamp := func(version any) object {
		return scenario.Merge(next, object{"metadata": object{"namespace": at.namespace, "resourceVersion": version}})
	}
	if before != nil && !deleted && encode(before) == encode(stamp(field(before, "metadata", "resourceVersion"))) {
		return before
	}
	s.history = append(s.history, write{at, stamp(strconv.Itoa(len(s.history) + 1)), deleted, time.Now()})
	return s.history[len(s.history)-1].object
}

func field(of object, path ...string) any {
	var value any = of
	for _, key := range path {
		inner, _ := value.(object)
		value = inner[key]
	}
	return value
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func respond(code int, body io.Reader) *http.Response {
	closer, closes := body.(io.ReadCloser)
	if !closes {
		closer = io.NopCloser(body)
	}
	return &http.Response{StatusCode: code, Header: http.Header{"Content-Type": {"application/json"}}, Body: closer}
}

func refusal(code int, reason string) object {
	return object{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "reason": reason}
}

func (s *apiServer) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	if fixed, found := discovery[r.URL.Path]; found {
		return respond(http.StatusOK, strings.NewReader(fixed)), nil
	}
	_, path, _ := strings.Cut(r.URL.Path, "/namespaces/")
	parts := append(strings.Split(path, "/"), "")
	at := address{parts[1], parts[0], parts[2]}
	if r.URL.Query().Get("watch") != "" {
		reader, writer := io.Pipe()
		go s.stream(r, at, writer)
		return respond(http.StatusOK, reader), nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	answer := s.answer(r, at)
	code, refused := answer["code"].(int)
	if !refused {
		code = http.StatusOK
	}
	return respond(code, bytes.NewBufferString(encode(answer))), nil
}

func selects(r *http.Request, scope, at address) bool {
	name := strings.TrimPrefix(r.URL.Query().Get("fieldSelector"), "metadata.name=")
	return at.resource == scope.resource && at.namespace == scope.namespace && (name == "" || name == at.name)
}

func (s *apiServer) answer(r *http.Request, at address) object {
	var body object
	if r.Body != nil {
		_ = json.NewDecoder(r.Body).Decode(&body)
	}
	live, version := s.get(at), field(body, "metadata", "resourceVersion")
	switch {
	case r.Method == http.MethodPost:
		at.name = field(body, "metadata", "name").(string)
		return s.put(at, body)
	case at.name == "":
		return s.list(r, at)
	case live == nil:
		return refusal(http.StatusNotFound, "NotFound")
	case r.Method == http.MethodGet, r.URL.Query().Has("dryRun"):
		return live
	case r.Method == http.MethodDelete:
		return s.put(at, nil)
	case version != nil && version != field(live, "metadata", "resourceVersion"):
		return refusal(http.StatusConflict, "Conflict")
	case r.Method == http.MethodPatch:
		return s.put(at, scenario.Merge(live, body))
	}
	return s.put(at, body)
}

func (s *apiServer) list(r *http.Request, scope address) object {
	version := len(s.history)
	if r.URL.Query().Get("resourceVersionMatch") == "Exact" {
		if s.compacted {
			return refusal(http.StatusGone, "Expired")
		}
		version, _ = strconv.Atoi(r.URL.Query().Get("resourceVersion"))
	}
	objects := s.asOf(version)
	maps.DeleteFunc(objects, func(at address, _ object) bool { return !selects(r, scope, at) })
	return object{"apiVersion": "v1", "kind": "List", "metadata": object{"resourceVersion": strconv.Itoa(version)}, "items": slices.Collect(maps.Values(objects))}
}

func (s *apiServer) stream(r *http.Request, scope address, to *io.PipeWriter) {
	defer func() { _ = to.Close() }()
	next, _ := strconv.Atoi(r.URL.Query().Get("resourceVersion"))
	for pause(r.Context(), tick) {
		s.mu.Lock()
		pending := s.history[next:]
		drops, expires := s.random.Float64() < s.dropOdds, s.random.Float64() < s.expiryOdds
		s.mu.Unlock()
		for _, each := range pending {
			if time.Since(each.at) < s.lag[scope.resource] {
				break
			}
			next++
			switch {
			case !selects(r, scope, each.address):
			case drops && expires:
				fmt.Fprintln(to, encode(object{"type": "ERROR", "object": refusal(http.StatusGone, "Expired")}))
				return
			case drops:
				return
			case each.deleted:
				fmt.Fprintln(to, encode(object{"type": "DELETED", "object": each.object}))
			default:
				fmt.Fprintln(to, encode(object{"type": "MODIFIED", "object": each.object}))
			}
		}
	}
}

// pause returns false if the context ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
