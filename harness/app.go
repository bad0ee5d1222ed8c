package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// App is an Application with a Git repository and a namespace of its own.
// Apps may be used side by side, but each by one goroutine at a time.
type App struct {
	cluster *Cluster
	player  *player.Player
	// open ends when the app or its cluster is closed.
	open      context.Context
	shut      context.CancelCauseFunc
	steps     int
	committed bool
	// held remembers, for each workload, the count last asked for and the step at which it was reached.
	held map[scenario.Ref]holding
}

// NewApp prepares a repository and a namespace whose names begin like name. The first commit creates the Application.
//
// application is part of an ordinary Application, in YAML or JSON, such as "spec: {syncPolicy: {automated: {}}}".
// The repository, the project and the destination are filled in.
func (c *Cluster) NewApp(ctx context.Context, name, application string) (*App, error) {
	part, err := scenario.ParseApplication("the Application", []byte(application))
	if err != nil {
		return nil, err
	}
	redact.Learn(part)
	// Apps are used side by side, so each gets a name of its own.
	part = scenario.Merge(part, scenario.Object{"metadata": scenario.Object{"name": nil}})
	app := &App{cluster: c, held: map[scenario.Ref]holding{}}
	app.open, app.shut = context.WithCancelCause(c.open)
	err = app.whileOpen(ctx, func(ctx context.Context) (err error) {
		app.player, err = player.New(ctx, c.argo, player.Config{
			Name: name, Setup: scenario.Setup{Application: part}, Timers: argocd.FastTimers(), Deadline: c.timeout,
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	// A recording would otherwise try for ever to reach a cluster that is gone.
	context.AfterFunc(app.open, app.player.Stop)
	return app, nil
}

// Name is the Application's name.
func (a *App) Name() string { return a.player.AppName() }

// Namespace is the Application's destination.
func (a *App) Namespace() string { return a.player.Namespace() }

// Commit makes the repository hold the given files and no others, and returns once Argo CD has seen the commit.
// Where layers have a file of the same name, the last one's counts. Manifests, a chart and a kustomization all work.
func (a *App) Commit(ctx context.Context, layers ...fs.FS) error {
	if len(layers) == 0 {
		return errors.New("commit: there are no files; give some, such as os.DirFS(\"deploy\")")
	}
	tree := map[string]gitserver.File{}
	for i, layer := range layers {
		files, err := scenario.ReadFiles(layer, ".")
		if err != nil {
			return fmt.Errorf("commit: read layer %d: %w", i+1, err)
		}
		maps.Copy(tree, files)
	}
	_, err := a.play(ctx, scenario.Verbs{Commit: &scenario.Commit{Tree: tree}})
	a.committed = a.committed || err == nil
	return err
}

// Sync starts a manual sync, with pruning.
func (a *App) Sync(ctx context.Context) error {
	if err := a.resume(ctx); err != nil {
		return err
	}
	_, err := a.play(ctx, scenario.Verbs{Sync: &scenario.Sync{Prune: true}})
	return err
}

// Load makes the pods of a workload, such as "Deployment/api", report this much CPU between them, such as "500m".
// The real autoscaler acts on that.
func (a *App) Load(ctx context.Context, workload, cpu string) error {
	target, err := a.workload(ctx, workload)
	if err != nil {
		return err
	}
	load := scenario.Load{Target: target, CPU: &scenario.Quantity{}}
	if err := load.CPU.UnmarshalText([]byte(cpu)); err != nil {
		return err
	}
	_, err = a.play(ctx, scenario.Verbs{Load: &load})
	return err
}

// SaveEvidence writes the timeline, the Application, live objects, events and the controller's diff into dir,
// and Argo CD's logs into dir/logs.
func (a *App) SaveEvidence(ctx context.Context, dir string) error {
	return a.whileOpen(ctx, func(ctx context.Context) error {
		_, _, err := a.player.SaveEvidence(ctx, dir)
		return errors.Join(err, redact.SaveLogs(ctx, filepath.Join(dir, "logs"), a.cluster.argo.SaveLogs))
	})
}

// Close deletes the Application and its objects, whatever finalizers they have. Closing the cluster makes it needless.
func (a *App) Close(ctx context.Context) error {
	if a.open.Err() != nil {
		return nil
	}
	defer a.shut(errors.New("the app is closed"))
	return a.player.Close(ctx)
}

// play returns the name that it gave the step.
func (a *App) play(ctx context.Context, verbs scenario.Verbs) (string, error) {
	step := scenario.Step{Verbs: verbs}
	verb, _ := step.Verb()
	a.steps++
	step.Name = fmt.Sprintf("%s-%d", verb, a.steps)
	return step.Name, a.whileOpen(ctx, func(ctx context.Context) error {
		return a.explain(ctx, a.player.Play(ctx, step, nil))
	})
}

// resume allows for whatever the caller has done to the cluster with a client of its own.
func (a *App) resume(ctx context.Context) error {
	if !a.committed {
		return errors.New("there is no Application yet; the first Commit creates it")
	}
	return a.whileOpen(ctx, a.player.Resume)
}

func (a *App) workload(ctx context.Context, text string) (ref scenario.Ref, err error) {
	if ref.UnmarshalText([]byte(text)) != nil || ref.Name == "" {
		return ref, fmt.Errorf("%q does not name a workload; write Kind/name, such as Deployment/api", text)
	}
	return ref, a.whileOpen(ctx, func(ctx context.Context) error {
		if _, err := a.cluster.argo.Cluster.Kube.Resolve(ctx, ref.GroupKind()); err != nil {
			return err
		}
		return a.player.Watch(ctx, []scenario.Target{{Ref: ref}})
	})
}

func (a *App) whileOpen(ctx context.Context, work func(context.Context) error) error {
	ctx, release := backend.Within(ctx, a.open)
	defer release()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return redact.Error(backend.Explained(ctx, work(ctx)))
}
