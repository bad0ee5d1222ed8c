package edit

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// repairs is how often an object is changed to meet the server's complaints before it is given up.
const repairs = 8

// IsRefusal is true of the API server's answer that it does not take an object.
func IsRefusal(err error) bool {
	// Server-side apply reports an object that does not fit its schema as an internal error.
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsForbidden(err) || apierrors.IsNotFound(err) ||
		apierrors.IsRequestEntityTooLargeError(err) || apierrors.IsInternalError(err) && strings.Contains(err.Error(), "failed to create")
}

// repaired changes an object until a dry run takes it, or else returns the last refusal. It never removes the field at kept.
func (m *maker) repaired(ctx context.Context, candidate object, kept fieldpath.Path) (object, error) {
	for attempt := 0; ; attempt++ {
		_, err := m.control.dryRun(ctx, m.Subject, candidate)
		refusal, refused := errors.AsType[*apierrors.StatusError](err)
		if !refused || attempt == repairs || refusal.ErrStatus.Details == nil || len(refusal.ErrStatus.Details.Causes) == 0 {
			return candidate, err
		}
		// The server lists some of its complaints in an order that varies.
		causes := refusal.ErrStatus.Details.Causes
		slices.SortFunc(causes, func(a, b metav1.StatusCause) int { return strings.Compare(a.Field+a.Message, b.Field+b.Message) })
		candidate = m.repair(candidate, causes[0], kept)
	}
}

var supportedValue = regexp.MustCompile(`"([^"]+)"`)

func (m *maker) repair(in object, cause metav1.StatusCause, kept fieldpath.Path) object {
	at := m.locate(cause.Field)
	s := m.schema.at(at)
	_, supported, _ := strings.Cut(cause.Message, "supported values:")
	choices := supportedValue.FindAllStringSubmatch(supported, -1)
	clashes := cause.Type == metav1.CauseTypeForbidden || cause.Type == metav1.CauseTypeTooMany ||
		cause.Type == metav1.CauseTypeFieldValueInvalid && !s.isScalar() && m.chance(0.6)
	switch {
	case len(at) == 0:
		return in
	case len(choices) > 0 && s.isScalar():
		return m.put(in, at, pick(m.Rand, choices)[1])
	case at.Get(in) == nil:
		return m.put(in, at, m.value(s))
	case clashes && !at.Overlaps(kept):
		return at.With(in, nil)
	case clashes:
		return m.withoutRival(in, at, kept)
	case s.isScalar() && s.Type == "string" && s.Format == "" && len(s.Enum) == 0 && cause.Type == metav1.CauseTypeFieldValueInvalid:
		return at.With(in, pick(m.Rand, shapedTexts))
	case len(s.Properties) > 0 && cause.Type != metav1.CauseTypeFieldValueDuplicate:
		// Such a mapping lacks one of several alternatives.
		child := pick(m.Rand, m.children(in, at))
		return child.With(in, m.value(m.schema.at(child)))
	}
	return at.With(in, m.value(s))
}

// withoutRival removes a field that is beside the one complained of, or in it.
func (m *maker) withoutRival(in object, at, kept fieldpath.Path) object {
	rivals := lists.Where(slices.Concat(m.children(in, at.Parent()), m.children(in, at)), func(rival fieldpath.Path) bool {
		return len(rival) > 1 && rival.Get(in) != nil && !rival.Overlaps(kept) && !slices.Contains(m.schema.at(rival.Parent()).Required, rival.LastKey())
	})
	if len(rivals) == 0 {
		return in
	}
	return pick(m.Rand, rivals).With(in, nil)
}

var fieldStep = regexp.MustCompile(`\[([^\]]*)\]|[^.\[]+`)

// locate reads a field as the server names it, such as spec.ports[0].name, as far as the schema has it.
func (m *maker) locate(field string) (at fieldpath.Path) {
	for _, step := range fieldStep.FindAllString(field, -1) {
		step = strings.Trim(step, "[]")
		next := at.Key(step)
		if index, err := strconv.Atoi(step); err == nil {
			next = at.Item(index)
		}
		if m.schema.at(next) == nil {
			break
		}
		at = next
	}
	return at
}

var controlName = regexp.MustCompile(` "control-\d+"`)

// WhyRefused puts an error of Control.Subject into words.
func WhyRefused(err error) string {
	if errors.Is(err, kube.ErrUnknownKind) {
		return "the checkout does not define its kind"
	}
	return "the cluster refuses it: " + controlName.ReplaceAllString(err.Error(), "")
}
