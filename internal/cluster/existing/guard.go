package existing

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

// guard sends a request that could write only if allow has nothing against it.
type guard struct {
	next  http.RoundTripper
	allow func(*http.Request) error
}

func guarded(allow func(*http.Request) error) func(http.RoundTripper) http.RoundTripper {
	return func(next http.RoundTripper) http.RoundTripper { return guard{next, allow} }
}

func (g guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		if err := g.allow(request); err != nil {
			return nil, err
		}
	}
	return g.next.RoundTrip(request)
}

var errNotOurs = errors.New("a guest writes only to what it has made")

// namespacedPath gives the group, the namespace, the resource and the name. A proxy may put a path of its own in front.
var namespacedPath = regexp.MustCompile(`/(?:api|apis/([^/]+))/v[^/]+/namespaces/([^/]+)/([^/]+)(?:/([^/]+))?`)

// allowWrite is the last defence. Cases that would need more are skipped before they begin.
func (v *visit) allowWrite(request *http.Request) error {
	parts := namespacedPath.FindStringSubmatch(request.URL.Path)
	if parts == nil {
		return errNotOurs
	}
	group, namespace, resource, name := parts[1], parts[2], parts[3], parts[4]
	switch {
	case v.names(namespace):
		return nil
	case namespace != v.Namespace || group != argocd.Applications.Group:
		return errNotOurs
	case v.names(name):
		return nil
	case name == "":
		return v.requireLabel(request)
	}
	live, err := v.argoObjects(resource).Get(request.Context(), name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err) && strings.Contains(request.Header.Get("Content-Type"), "apply-patch"):
		return v.requireLabel(request)
	case apierrors.IsNotFound(err):
		return nil
	case err == nil && live.GetLabels()[backend.RunLabel] != v.name:
		return errNotOurs
	}
	return err
}

// requireLabel is for a request that creates an object.
func (v *visit) requireLabel(request *http.Request) error {
	if request.Method == http.MethodDelete || request.GetBody == nil {
		return errNotOurs
	}
	body, err := request.GetBody()
	if err != nil {
		return err
	}
	var object metav1.PartialObjectMetadata
	content, err := io.ReadAll(body)
	if err := errors.Join(err, yaml.Unmarshal(content, &object)); err != nil {
		return err
	}
	if object.Labels[backend.RunLabel] != v.name {
		return fmt.Errorf("%w, and this lacks the label %s", errNotOurs, backend.RunLabel)
	}
	return nil
}
