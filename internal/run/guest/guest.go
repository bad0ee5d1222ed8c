// Package guest decides what a run may play in a cluster that is someone else's, and what that needs.
package guest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const (
	// Deadline is the default for a step. It is twice the longest pause between self-heals.
	Deadline = 10 * time.Minute
	// slowestReconcile bounds the pace at which a case waits for periodic comparisons, of which each step may need several.
	slowestReconcile = 30 * time.Second
	// autoscalerPeriod is Kubernetes' default. A guest cannot see the controller's flags.
	autoscalerPeriod = 15 * time.Second
)

// Plan is what a run will do on one installation.
type Plan struct {
	Host *existing.Host
	// Permissions are all that the run needs.
	Permissions []existing.Permission

	skipped   map[*scenario.Case]string
	catalogue []*scenario.Case
	// kinds holds what has been looked up. One that the cluster does not serve is nil.
	kinds map[string]*kube.Kind
}

// New only reads.
func New(ctx context.Context, host *existing.Host, cases []*scenario.Case) (p *Plan, err error) {
	p = &Plan{Host: host, Permissions: host.Permissions(), skipped: map[*scenario.Case]string{}, kinds: map[string]*kube.Kind{}}
	if p.catalogue, err = scenario.Catalogue(); err != nil {
		return nil, err
	}
	for _, c := range cases {
		if err := p.lookUp(ctx, kindsOf(c)); err != nil {
			return nil, err
		}
		if p.skipped[c] = p.obstacle(c); p.skipped[c] == "" {
			p.Permissions = append(p.Permissions, p.permissionsOf(c)...)
		}
	}
	return p, nil
}

// WhySkipped is empty for a case that is to be played.
func (p *Plan) WhySkipped(c *scenario.Case) string { return p.skipped[c] }

// Pace returns the timers by which a case is judged.
func (p *Plan) Pace(c *scenario.Case) argocd.Timers {
	timers := p.Host.Timers
	timers.Retry = c.Pace(timers).Retry
	if bytes.Contains(c.Text(), []byte("HorizontalPodAutoscaler")) {
		timers.Autoscaler = new(autoscalerPeriod)
	}
	return timers
}

func (p *Plan) lookUp(ctx context.Context, kinds []string) error {
	for _, name := range kinds {
		if _, met := p.kinds[name]; met {
			continue
		}
		switch kind, err := p.Host.Kube.Resolve(ctx, name); {
		case errors.Is(err, kube.ErrUnknownKind):
			p.kinds[name] = nil
		case err != nil:
			return err
		default:
			p.kinds[name] = &kind
		}
	}
	return nil
}

func (p *Plan) obstacle(c *scenario.Case) string {
	if what := cmp.Or(c.Trespass(), p.sharedKind(c)); what != "" {
		return "a guest may not play it: " + what
	}
	if c.HasSets() && !p.Host.RunsSets() {
		return "this installation does not run the ApplicationSet controller"
	}
	return cmp.Or(p.lackedSetting(c), p.lackedTimer(c), takenName(c, p.Host.Taken))
}

func (p *Plan) sharedKind(c *scenario.Case) string {
	for _, name := range kindsOf(c) {
		if kind := p.kinds[name]; kind != nil && !kind.Namespaced {
			return "it uses the cluster-scoped kind " + schema.ParseGroupKind(name).Kind
		}
	}
	return ""
}

func (p *Plan) lackedSetting(c *scenario.Case) string {
	lacked := func(wanted, installed map[string]string) []string {
		return lists.Where(slices.Sorted(maps.Keys(wanted)), func(key string) bool {
			value, set := installed[key]
			return !set || strings.TrimSpace(value) != strings.TrimSpace(wanted[key])
		})
	}
	keys := append(lacked(c.Settings.Config, p.Host.Settings.Config), lacked(c.Settings.Params, p.Host.Settings.Params)...)
	if len(keys) == 0 {
		return ""
	}
	return "a guest may not change Argo CD's settings: it needs its own " + strings.Join(keys, ", ")
}

func (p *Plan) lackedTimer(c *scenario.Case) string {
	installed, pinned := p.Host.Timers, scenario.Setup{Timers: c.Timers}.Pace(p.Host.Timers)
	has, wants := installed.Describe(), pinned.Describe()
	for _, timer := range []string{"selfHeal", "reconcile", "waveDelay"} {
		if has[timer] != wants[timer] || timer == "selfHeal" && c.Timers.SelfHeal != nil && installed.BackOff != nil {
			return fmt.Sprintf("a guest may not change Argo CD's settings: it needs its own %s timer", timer)
		}
	}
	if every := installed.Reconcile; c.Periodic() && (every == nil || *every == 0 || *every > slowestReconcile) {
		return fmt.Sprintf("a guest may not change Argo CD's settings: it waits for periodic comparisons, and needs timeout.reconciliation at %s or less", slowestReconcile)
	}
	return ""
}
