// Package run plays cases across releases and Kubernetes versions, and says how each compares with what is known.
package run

import (
	"context"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/guest"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

// Options describes a run. Backend, Cases, Releases, Kubernetes and Timers are required.
type Options struct {
	Backend backend.Backend
	// Install is how the backend installs Argo CD, where it has a choice. It tells the plans of shards apart.
	Install    string
	Cases      []*scenario.Case
	Releases   []release.Release
	Kubernetes []string
	Timers     argocd.Timers
	// Common are the settings of every installation, under those of its cases.
	Common argocd.Settings
	// Guest is set where the backend's Argo CD is someone else's, and says what may be played there.
	Guest *guest.Plan
	// Out is the folder under which evidence is saved. Without one, none is.
	Out string

	// Inventory has the features that Cases name, and Catalogue all that tests them. Both are by default the built-in ones.
	Inventory feature.Inventory
	Catalogue []*scenario.Case
	// Uncovered are features that were asked for, and that the report shows although no case names them.
	Uncovered feature.Inventory
	// From is the release on which upgrades start, by default the oldest of Releases.
	From *release.Release
	// Deadline bounds each step. Its default depends on the timers.
	Deadline time.Duration
	// Repeat plays each case this many times.
	Repeat int
	// Seed, unless it is 0, shuffles the order.
	Seed uint64
	// Shard's Index and Count select a part of the work.
	Shard *report.Shard
	// IgnoreKnown makes every failure unexpected and every pass ok.
	IgnoreKnown bool

	// Command repeats the run, and CommandFor one of its jobs.
	Command    string
	CommandFor func(Job) string
	Listener   Listener
	// Hold is called for the first case that fails, before anything of it is cleaned up.
	Hold func(context.Context, Held)
}

// Listener hears of a run's progress, from several goroutines at once.
type Listener interface {
	// Planned comes first, with the number of results that the run will have.
	Planned(results int)
	// Note tells of slow work that belongs to no case.
	Note(message string)
	// Stepped tells that a job has begun a step.
	Stepped(job Job, step string)
	// Finished tells a job's result.
	Finished(job Job, result report.Result)
}

// Held is a case that stands at its failing step.
type Held struct {
	Result report.Result
	// App and Namespace are the Application and its destination.
	App, Namespace string
	// Access has shell lines that reach the cluster and Argo CD.
	Access []string
}

type silence struct{}

func (silence) Planned(int)                 {}
func (silence) Note(string)                 {}
func (silence) Stepped(Job, string)         {}
func (silence) Finished(Job, report.Result) {}

// DefaultDeadline is far beyond what a step needs on a busy machine.
func DefaultDeadline(timers argocd.Timers) time.Duration {
	if timers.Retry == nil || timers.Reconcile == nil || timers.SelfHeal == nil {
		// A commit can wait for five periodic comparisons, of up to four minutes each.
		return 30 * time.Minute
	}
	return 2 * time.Minute
}
