package diagnose

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// surge is how many pods the load adds. The HPA controller allows that in one move from any count.
const surge = 2

//go:embed trial.yaml.tmpl
var trialText string

var trialTemplate = template.Must(template.New("trial").Funcs(template.FuncMap{
	"indent": indent,
	"item":   func(dashAt int, text string) string { return indent(dashAt+2, text)[dashAt+2:] },
}).Parse(trialText))

func indent(spaces int, text string) string {
	margin := strings.Repeat(" ", spaces)
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin)
}

// trialValues fills in the template.
type trialValues struct {
	probes
	Name, Summary, Release string
	Ref                    scenario.Ref
	// These are YAML without secrets.
	Settings, Definition          string
	Object, FixedObject           string
	Application, FixedApplication string

	AutoSync, SelfHeal           bool
	Control, Fixed, QuietAtFirst bool
	// Load is nil unless the subject is autoscaled.
	Load *replicaRange
}

type replicaRange struct {
	// Path is that of the count, in jq's notation.
	Path        string
	Floor, Peak int64
}

// writeScenario returns the text of a trial, with all that another cluster needs to play it.
func (c *appCase) writeScenario(ctx context.Context, t *trial) ([]byte, error) {
	desired := t.subject.desired
	kind, err := c.deployment.Cluster.Kube.Resolve(ctx, kindOf(desired))
	if err != nil {
		return nil, err
	}
	definition, err := c.deployment.Definition(ctx, kind.Resource.GroupResource())
	if err != nil {
		return nil, err
	}
	values := trialValues{
		Name:    c.deployment.Cluster.UniqueName(c.Name + "-" + cmp.Or(t.fix.name, "unchanged")),
		Summary: fmt.Sprintf("With %s, %s of the Application %s is sound: %s.", cmp.Or(t.fix.name, "the fixes before"), desired.Ref(), c.Name, proved),
		Release: c.Release.Version, Definition: safeYAML(definition), Settings: safeYAML(c.deployment.SyncSettings()),
	}
	return t.fillIn(values, kind.Namespaced)
}

func (t *trial) fillIn(v trialValues, namespaced bool) ([]byte, error) {
	s := t.subject
	before, err := repo.SpecOf(t.application)
	if err != nil {
		return nil, err
	}
	fixed := edited(t.application, t.fix.app)
	after, err := repo.SpecOf(fixed)
	if err != nil {
		return nil, err
	}
	v.probes, v.AutoSync, v.SelfHeal = s.probes, after.AutoSync(), after.SelfHeal()
	v.Control, v.Fixed = t.control, t.fix.name != ""
	// Under load the replicas are checked first, since their loss explains whatever else fails with it.
	v.QuietAtFirst = s.suspicion == differs || s.suspicion == resynced && v.Fixed
	if s.suspicion == autoscaled {
		floor, _ := s.desired.Value(s.count...).(int64)
		v.Load = &replicaRange{"." + strings.Join(s.count, "."), max(floor, 1), max(floor, 1) + surge}
		before.SyncPolicy.Automated = nil
	}
	object := s.copy(v.Name, namespaced, nil)
	v.Ref = scenario.RefTo(object.Object)
	v.Object, v.FixedObject = safeYAML(object.Object), safeYAML(s.copy(v.Name, namespaced, t.fix.object).Object)
	v.Application = safeYAML(s.applicationFor(object, t.application, before))
	v.FixedApplication = safeYAML(s.applicationFor(object, fixed, after))
	var text bytes.Buffer
	err = trialTemplate.Execute(&text, v)
	return text.Bytes(), err
}

// safeYAML puts a plain word in place of each secret, so that a label or a host name that held one stays valid.
func safeYAML(fields any) string {
	// What came from JSON goes back into it without fail.
	var plain map[string]any
	text, _ := json.Marshal(fields)
	_ = json.Unmarshal(text, &plain)
	if len(plain) == 0 {
		return ""
	}
	text, _ = yaml.Marshal(redact.Object(plain))
	return strings.ReplaceAll(strings.TrimSuffix(string(text), "\n"), redact.Hidden, "hidden")
}
