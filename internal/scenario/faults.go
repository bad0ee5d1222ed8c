package scenario

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// faults collects what is wrong with a file. Variants share steps, so the same fault is told once.
type faults []error

const maxFaults = 50

func (f *faults) add(err error) {
	if err != nil && len(*f) < maxFaults && !slices.ContainsFunc(*f, func(other error) bool { return other.Error() == err.Error() }) {
		*f = append(*f, err)
	}
}

func (f *faults) at(position yamlfile.Position, format string, args ...any) {
	f.add(position.Errorf(format, args...))
}

func (f *faults) err() error { return errors.Join(*f...) }

// metLimit is true once an expression has met a limit. Looking for more faults could take as long again for each.
func (f *faults) metLimit() bool { return errors.Is(f.err(), jq.ErrLimit) }

// placed puts a position and a field before err, and keeps err in the chain so that metLimit finds it.
func placed(at yamlfile.Position, field string, err error) error {
	return fmt.Errorf("%s: %s: %w", at, field, err)
}

func (f *faults) oneOf(at yamlfile.Position, field string, values []string, choices ...string) {
	for _, value := range values {
		if !slices.Contains(choices, value) {
			f.at(at, "%s cannot be %q; %s", field, value, yamlfile.Suggest(value, choices))
		}
	}
}

// IsName is true of a name that a scenario, a variant, a step or a label may have.
func IsName(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

// name checks a name, and that it is not among those taken, to which it is added.
func (f *faults) name(at yamlfile.Position, what, name string, taken map[string]bool) {
	switch {
	case name == "":
		f.at(at, "the %s has no name; add one", what)
	case !IsName(name):
		f.at(at, "%q cannot name a %s; use up to 63 lower-case letters, digits and hyphens", name, what)
	case taken[name]:
		f.at(at, "there is already a %s called %q; rename one", what, name)
	case taken != nil:
		taken[name] = true
	}
}

func (f *faults) earlierStep(at yamlfile.Position, field, name string, earlier []string) {
	if name != "" && !slices.Contains(earlier, name) {
		f.at(at, "%s names no earlier step: %q; %s", field, name, yamlfile.Suggest(name, earlier))
	}
}
