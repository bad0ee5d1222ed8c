package scenario

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Case is a variant, or a scenario without any, that has been checked and is ready to play.
type Case struct {
	// Heading's Name is NAME or NAME/VARIANT.
	Heading
	Setup
	At     yamlfile.Position
	Labels []string
	// Features are those that the case tests or, if it is their Control, shows to be off by default.
	Features []string
	Control  bool
	Steps    []Step
	Known    []Known
	// Digest changes with whatever changes what is played.
	Digest string
	// Path is the file or folder that the user named, and empty for the built-in catalogue.
	Path string
}

// Scenario is the name without the variant.
func (c *Case) Scenario() string {
	name, _, _ := strings.Cut(c.Name, "/")
	return name
}

// KnownFor returns the entry that applies to some versions, or nil.
func (c *Case) KnownFor(versions Versions) *Known {
	for i, known := range c.Known {
		if known.ArgoCD.Contains(versions.ArgoCD) && known.From.Contains(versions.From) && known.Kubernetes.Contains(versions.Kubernetes) {
			return &c.Known[i]
		}
	}
	return nil
}

// Upgrades is true if the case starts on an older release.
func (c *Case) Upgrades() bool {
	return slices.ContainsFunc(c.Steps, func(step Step) bool { return step.Upgrade != nil })
}

// Periodic is true if the harness must never force a comparison of its own accord.
func (s Setup) Periodic() bool { return s.Comparisons == "periodic" }

// periodicReconcile is the pace of a case that waits for periodic comparisons on fast timers.
const periodicReconcile = 2 * time.Second

// Pace returns the run's timers with those that the set-up pins.
func (s Setup) Pace(run argocd.Timers) argocd.Timers {
	if s.Periodic() && run.Reconcile != nil {
		run.Reconcile = new(periodicReconcile)
	}
	run.SelfHeal = s.Timers.SelfHeal.or(run.SelfHeal)
	run.Reconcile = s.Timers.Reconcile.or(run.Reconcile)
	run.WaveDelay = s.Timers.WaveDelay.or(run.WaveDelay)
	run.Retry = s.Timers.Retry.or(run.Retry)
	return run
}

// ArgoCDSettings returns what an installation needs in order to play the set-up.
func (s Setup) ArgoCDSettings(run argocd.Timers) argocd.Settings {
	return s.Pace(run).Settings().With(s.Settings.asArgoCD())
}

func (s Settings) asArgoCD() argocd.Settings {
	return argocd.Settings{Config: s.Config, Params: s.Params, ControllerEnv: s.ControllerEnv, Plugins: pluginFiles(s.Plugins)}
}

func (s Setup) with(top Setup) Setup {
	settings := s.Settings.asArgoCD().With(top.Settings.asArgoCD())
	return Setup{
		Application: Merge(s.Application, top.Application),
		Settings:    Settings{settings.Config, settings.Params, settings.ControllerEnv, lists.Distinct(slices.Concat(s.Settings.Plugins, top.Settings.Plugins))},
		Comparisons: cmp.Or(top.Comparisons, s.Comparisons),
		Timers: Timers{
			SelfHeal:  cmp.Or(top.Timers.SelfHeal, s.Timers.SelfHeal),
			Reconcile: cmp.Or(top.Timers.Reconcile, s.Timers.Reconcile),
			WaveDelay: cmp.Or(top.Timers.WaveDelay, s.Timers.WaveDelay),
			Retry:     cmp.Or(top.Timers.Retry, s.Timers.Retry),
		},
	}
}

func (c *Case) digest() string {
	hash := sha256.New()
	// JSON can hold all that yamlfile decodes.
	_ = json.NewEncoder(hash).Encode([]any{c.Setup, c.Steps})
	for _, step := range c.Steps {
		for _, name := range slices.Sorted(maps.Keys(step.tree())) {
			file := step.tree()[name]
			fmt.Fprintf(hash, "%q %q %t %d\n", step.Name, name, file.Executable, len(file.Data))
			hash.Write(file.Data)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
