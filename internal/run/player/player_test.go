package player

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alicebob/miniredis/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

var seeds = flag.Uint64("seeds", 4, "how many seeds each property is played with")

// scripted is a cluster with Argo CD that runs in memory, on synctest's clock.
type scripted struct {
	controller
	*WithT
	ctx  context.Context
	kill context.CancelCauseFunc
	argo *cluster.Installation
	// took has the time of each step played.
	took map[string]time.Duration
}

type scriptedBackend struct {
	backend.Cluster
	argo scriptedArgoCD
}

func (scriptedBackend) Info() backend.ClusterInfo { return backend.ClusterInfo{} }

func (b scriptedBackend) StartArgoCD(context.Context, backend.Install) (backend.ArgoCD, error) {
	return b.argo, nil
}

type scriptedArgoCD struct {
	backend.ArgoCD
	alive context.Context
	redis string
}

func (a scriptedArgoCD) Info() backend.ArgoCDInfo { return backend.ArgoCDInfo{Namespace: "argocd"} }
func (a scriptedArgoCD) Alive() context.Context   { return a.alive }
func (a scriptedArgoCD) Cache(context.Context) (argocd.Cache, error) {
	return argocd.Cache{Address: a.redis}, nil
}

// script runs a test on a cluster in which nothing lags or fails, until the test says so.
func script(t *testing.T, test func(*scripted)) {
	dir, redis := t.TempDir(), miniredis.RunT(t)
	git := must(gitserver.Start(dir, "127.0.0.1", "127.0.0.1"))
	defer func() { _ = git.Close() }()
	synctest.Test(t, func(t *testing.T) {
		api := &apiServer{random: rand.New(rand.NewPCG(0, 0)), history: []write{{deleted: true}}}
		s := &scripted{controller: controller{api: api, redis: redis, gitDir: dir}, WithT: NewWithT(t), took: map[string]time.Duration{}}
		s.ctx, s.kill = context.WithCancelCause(t.Context())
		running := &cluster.Cluster{
			Cluster: scriptedBackend{argo: scriptedArgoCD{alive: s.ctx, redis: redis.Addr()}},
			Kube:    must(kube.NewClient(&rest.Config{Host: "http://scripted.invalid", Transport: api})), Git: git,
		}
		s.argo = must(running.Install(s.ctx, backend.Install{}))
		test(s)
		s.kill(nil)
		// Watches that are about to be opened again end only after their pause.
		time.Sleep(time.Minute)
	})
}

// disturb lets a seed decide how late each watch and Argo CD's cache are, and which watches drop or expire.
func (s *scripted) disturb(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	upTo := func(longest time.Duration) time.Duration { return time.Duration(random.IntN(3)) * longest / 2 }
	s.api.random, s.api.dropOdds, s.api.expiryOdds = random, 0.1*float64(random.IntN(3)), 0.5
	s.api.lag = map[string]time.Duration{configMaps: upTo(4 * time.Second), applications: upTo(time.Second)}
	s.cacheLag, s.pace = upTo(800*time.Millisecond), upTo(time.Second)
}

const (
	manual    = "{}"
	automated = "{automated: {}}"
	selfHeal  = "{automated: {selfHeal: true}}"

	install   = "commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {v: one}}]}"
	change    = "commit: {patch: {ref: ConfigMap/a, merge: {data: {v: two}}}}"
	drift     = "edit: {ref: ConfigMap/a, merge: {data: {v: edited}}}"
	undrift   = "edit: {ref: ConfigMap/a, merge: {data: {v: one}}}"
	synced    = "app: {sync: Synced, operation: Succeeded}"
	outOfSync = "app: {sync: OutOfSync}"
	quiet     = "app: {sync: Synced, newOperations: 0}"
)

func value(test string) string { return "resources: [{ref: ConfigMap/a, path: .data.v, " + test + "}]" }
func eventually(conditions string) string {
	return "eventually: {" + conditions + "}"
}
func consistently(conditions string) string { return "consistently: {" + conditions + "}" }

// load names the steps s0, s1 and so on.
func (s *scripted) load(policy string, steps ...string) *scenario.Case {
	text := "apiVersion: argocd-conformance/v1\nkind: Scenario\nname: claim\napplication: {spec: {syncPolicy: " + policy + "}}\nsteps:\n"
	for i, step := range steps {
		text += fmt.Sprintf("  - {name: s%d, %s}\n", i, step)
	}
	file := filepath.Join(s.gitDir, "claim.yaml")
	s.Expect(os.WriteFile(file, []byte(text), 0o600)).To(Succeed())
	return must(scenario.LoadPath(file))[0]
}

// play returns "pass", or how and at which step the case ended, as in "fail at s2: ...".
func (s *scripted) play(policy string, steps ...string) string {
	c := s.load(policy, steps...)
	go s.run(s.ctx)
	p := must(New(s.ctx, s.argo, Config{Name: c.Name, Setup: c.Setup, Timers: argocd.FastTimers(), Deadline: time.Minute}))
	defer p.Stop()
	s.Expect(p.Watch(s.ctx, c.Targets())).To(Succeed())
	for _, step := range c.Steps {
		began := time.Now()
		err := p.Play(context.WithoutCancel(s.ctx), step, nil)
		s.took[step.Name] = time.Since(began)
		if _, failed := errors.AsType[*Failure](err); failed {
			return fmt.Sprintf("fail at %s: %v", step.Name, err)
		} else if err != nil {
			return fmt.Sprintf("error at %s: %v", step.Name, err)
		}
	}
	if culprit, err := p.Review(s.ctx, c); err != nil {
		return fmt.Sprintf("error at %s: %v", culprit, err)
	}
	return "pass"
}

// meanwhile has someone else set the value of the scenario's ConfigMap.
func (s *scripted) meanwhile(after time.Duration, values ...string) {
	time.AfterFunc(after, func() {
		s.api.mu.Lock()
		defer s.api.mu.Unlock()
		for _, v := range values {
			s.patch(address{configMaps, "claim-1", "a"}, object{"data": object{"v": v}})
		}
	})
}

type claim struct {
	policy string
	steps  []string
}

func installed(policy string, steps ...string) claim {
	return claim{policy, append([]string{install, eventually(synced)}, steps...)}
}

func playWithSeeds(t *testing.T, claims map[string]claim, want func(claim) string) {
	for name, c := range claims {
		for seed := range *seeds {
			t.Run(fmt.Sprintf("%s/seed %d", name, seed), func(t *testing.T) {
				t.Parallel()
				script(t, func(s *scripted) {
					if seed > 0 {
						s.disturb(seed*100 + uint64(len(name)))
					}
					s.Expect(s.play(c.policy, c.steps...)).To(HavePrefix(want(c)))
				})
			})
		}
	}
}

func TestATrueClaimPassesWhateverLagsOrDrops(t *testing.T) {
	playWithSeeds(t, map[string]claim{
		"a commit deploys":                installed(automated, change, eventually(synced+", "+value("equals: two")), consistently(quiet)),
		"drift is healed":                 installed(selfHeal, drift, eventually(synced+", "+value("equals: one")), consistently(quiet)),
		"drift is reported, then healed":  installed(selfHeal, drift, eventually(outOfSync), eventually(synced)),
		"drift stays reported":            installed(automated, drift, consistently(outOfSync+", "+value("equals: edited"))),
		"Synced once the object is there": installed(automated, change, eventually(value("equals: two")), consistently("app: {sync: Synced}")),
		"the value holds once Synced":     installed(automated, change, eventually(synced), consistently(value("equals: two"))),
		"a first commit is left alone":    {manual, []string{install, consistently(outOfSync)}},
		"a later commit is left alone":    {manual, []string{install, "sync: {}", eventually(synced), change, consistently(outOfSync + ", " + value("sameAs: s2"))}},
	}, func(claim) string { return "pass" })
}

func TestAFalseClaimFailsAtItsLastStepWhateverLagsOrDrops(t *testing.T) {
	playWithSeeds(t, map[string]claim{
		"the old value comes back":        installed(automated, change, eventually(value("equals: two")), eventually(value("equals: one"))),
		"a changed value is the same":     installed(automated, change, eventually(synced), eventually(value("sameAs: s1"))),
		"Synced with the old value":       installed(automated, change, eventually(synced+", "+value("equals: one"))),
		"Synced after drift":              installed(automated, drift, eventually("app: {sync: Synced}")),
		"the same, asked by a path":       installed(automated, drift, eventually("resources: [{ref: Application, path: .status.sync.status, equals: Synced}]")),
		"OutOfSync after drift is undone": installed(automated, drift, undrift, eventually(outOfSync)),
		"OutOfSync after a good sync":     {automated, []string{install, eventually("app: {sync: OutOfSync, operation: Succeeded}")}},
		"Synced after an unsynced commit": {manual, []string{install, "sync: {}", eventually(synced), change, eventually(synced)}},
		"drift outlasts self-heal":        installed(selfHeal, drift, consistently(value("equals: edited"))),
		"drift starts no sync":            installed(selfHeal, drift, consistently("app: {newOperations: 0}")),
		"a commit starts no sync":         installed(automated, change, consistently("app: {newOperations: 0}")),
		"Synced throughout drift":         installed(selfHeal, drift, consistently("app: {sync: Synced}")),
		"never changed since the start":   installed(selfHeal, drift, eventually(synced), consistently("since: s1, "+value("equals: one"))),
	}, func(c claim) string { return fmt.Sprintf("fail at s%d", len(c.steps)-1) })
}

func TestACanaryDoesNotVouchForACacheThatLags(t *testing.T) {
	script(t, func(s *scripted) {
		s.cacheLag = 5 * time.Second
		c := installed(automated, drift, eventually("app: {sync: Synced}"))
		s.Expect(s.play(c.policy, c.steps...)).To(HavePrefix("fail at s3"))
	})
}

func TestBrokenAutoSyncIsAFailureAndNoError(t *testing.T) {
	script(t, func(s *scripted) {
		s.autoSyncBroken = true
		s.Expect(s.play(automated, install, eventually(synced))).To(HavePrefix("fail at s1"))
	})
}

func TestAnArgoCDThatRendersNothingFails(t *testing.T) {
	script(t, func(s *scripted) {
		s.misread = func(revision string, _ []object) (string, []object) { return revision, nil }
		s.Expect(s.play(automated, install, eventually(value("equals: one")))).To(HavePrefix("fail at s1"))
	})
}

func TestAnArgoCDThatKeepsToAnOldCommitFails(t *testing.T) {
	script(t, func(s *scripted) {
		var first string
		s.misread = func(revision string, _ []object) (string, []object) {
			first = cmp.Or(first, revision)
			return first, s.manifests[first]
		}
		s.Expect(s.play(automated, install, eventually(synced), change, eventually(synced))).To(And(HavePrefix("fail at s2"), ContainSubstring("older commit")))
	})
}

func TestQuietTakesTimeAsWellAsComparisons(t *testing.T) {
	c := installed(automated, consistently("comparisons: 1, "+value("equals: one")))
	script(t, func(s *scripted) {
		s.Expect(s.play(c.policy, c.steps...)).To(Equal("pass"))
		s.Expect(s.took["s2"]).To(BeNumerically("~", 2*time.Second, 300*time.Millisecond))
	})
	script(t, func(s *scripted) {
		s.meanwhile(1800*time.Millisecond, "blip", "one")
		s.Expect(s.play(c.policy, c.steps...)).To(And(HavePrefix("fail at s2"), ContainSubstring(`"one", "blip", "one"`)))
	})
}

func TestWhatAWatchLostIsReadAgainOrIsAnError(t *testing.T) {
	c := installed(automated, consistently(value("equals: one")))
	for compacted, want := range map[bool]string{false: "fail at s2", true: "error at s2: the watch on ConfigMap broke"} {
		script(t, func(s *scripted) {
			time.AfterFunc(1500*time.Millisecond, func() {
				s.api.mu.Lock()
				defer s.api.mu.Unlock()
				s.api.dropOdds, s.api.expiryOdds, s.api.compacted = 1, 1, compacted
				s.meanwhile(0, "blip", "one")
				time.AfterFunc(2*tick, func() { s.api.dropOdds = 0 })
			})
			s.Expect(s.play(c.policy, c.steps...)).To(HavePrefix(want))
		})
	}
}

func TestWithinFailsOnlyAMachineThatHadTheTime(t *testing.T) {
	c := claim{automated, []string{install, eventually("within: 3s, " + value("equals: late"))}}
	for pace, want := range map[time.Duration]string{0: "fail at s1", 3 * time.Second: "error at s1: the machine is too slow"} {
		script(t, func(s *scripted) {
			s.pace = pace
			s.meanwhile(8*time.Second, "late")
			s.Expect(s.play(c.policy, c.steps...)).To(HavePrefix(want))
		})
	}
}

func TestADeadArgoCDIsNotQuiet(t *testing.T) {
	script(t, func(s *scripted) {
		time.AfterFunc(1500*time.Millisecond, func() { s.kill(errors.New("the controller ended")) })
		c := installed(automated, consistently(quiet))
		s.Expect(s.play(c.policy, c.steps...)).To(Equal("error at s2: the controller ended"))
	})
}

func TestAStepThatCanShowNothingIsAnError(t *testing.T) {
	absent := func(what string) string { return eventually("resources: [{absent: true, ref: " + what + "}]") }
	for step, want := range map[string]string{
		undrift:                                  "the edit left ConfigMap/a as it was",
		"editApp: {jq: .}":                       "as it was",
		"terminate: {}":                          "there is no sync to terminate",
		absent("ConfigMap/b"):                    "no step makes ConfigMap/b",
		absent("ConfigMap, selector: app=other"): "selected no ConfigMap",
		absent("ConfigMap/a, path: '.data[] | select(. == 1)'"): "selected nothing",
		absent("Application, path: .spec.syncPolicy.automatd"):  "automatd",
	} {
		script(t, func(s *scripted) {
			c := installed(automated, step)
			s.Expect(s.play(c.policy, c.steps...)).To(And(HavePrefix("error at s2"), ContainSubstring(want)))
		})
	}
}
