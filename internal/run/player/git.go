package player

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// repo returns one of the case's repositories, which is empty at first.
func (p *Player) repo(name string) (repo *gitserver.Repo, err error) {
	if name == scenario.WebRepo && p.argo.Clouds != nil {
		p.repos[name] = p.argo.Clouds
	}
	if p.repos[name] == nil {
		if repo, err = p.cluster.Git.Create(strings.TrimSuffix(p.id+"."+name, "."+scenario.OwnRepo)); err != nil {
			return nil, err
		}
		repo.SetDown(p.gitDown)
		p.repos[name] = repo
	}
	return p.repos[name], nil
}

// address gives what scenario://NAME stands for.
func (p *Player) address(name string) (string, error) {
	step, isCommit := strings.CutPrefix(name, scenario.CommitOf)
	signer, isKey := strings.CutPrefix(name, scenario.KeyOf)
	switch git := p.cluster.Git; {
	case isKey && slices.Contains(gitserver.Signers, signer):
		return git.KeyID(signer), nil
	case name == scenario.ClientKey:
		return base64.StdEncoding.EncodeToString(git.ClientKey), nil
	case name == scenario.ClientCertificate:
		return base64.StdEncoding.EncodeToString(git.ClientCertificate), nil
	case isCommit && p.revisions[step] != "":
		return p.revisions[step], nil
	case name == scenario.SecondCluster && p.argo.Second != nil:
		return p.argo.Second.Server, nil
	case name == scenario.SecondToken && p.argo.Second != nil:
		return p.argo.Second.Token, nil
	case isCommit || isKey || name == scenario.SecondCluster || name == scenario.SecondToken:
		return "", fmt.Errorf("scenario://%s stands for nothing at this step", name)
	}
	route, name := scenario.CutRoute(name)
	repo, err := p.repo(name)
	switch {
	case err != nil:
		return "", err
	case route != "":
		return repo.Address(route), nil
	}
	return repo.URL, nil
}

func (p *Player) commit(ctx context.Context, step scenario.Step) (int, error) {
	repo, err := p.repo(step.Commit.Repository())
	if err != nil {
		return 0, err
	}
	// A status names the commit that it is about. That tells something only where it is known which commit a source means.
	onMain := step.Commit.Repository() == scenario.OwnRepo && step.Commit.Refs().Branch == gitserver.DefaultBranch
	var awaited, unforeseen []string
	for _, app := range p.currentApps() {
		name := app.Metadata.Name
		if step.App == "" || name == p.subject(step).name {
			awaited = append(awaited, name)
		}
		// The sync that follows acts on what Argo CD believes to be live, so that must not be behind the steps before.
		if slices.Contains(awaited, name) && p.seen(name) < timeline.SeenAll {
			if err := p.awaitSeen(ctx, name); err != nil {
				return 0, err
			}
		}
		if !onMain || app.Following(repo.URL) < len(app.Sources()) {
			unforeseen = append(unforeseen, name)
			p.recorder.Mark(timeline.Mark{Kind: timeline.Changed, App: name})
		}
	}
	if err := p.push(ctx, repo, step); err != nil {
		return 0, err
	}
	mark := timeline.Mark{Kind: timeline.Committed, Step: step.Name}
	if onMain {
		mark.Repo, mark.Revision = repo.URL, p.revisions[step.Name]
	}
	moment := p.recorder.Mark(mark)
	if err := p.regenerate(ctx); err != nil {
		return 0, err
	}
	for _, name := range awaited {
		if err := p.hydrate(ctx, name); err != nil {
			return 0, fmt.Errorf("wait for Argo CD to hydrate commit %.7s: %w", p.revisions[step.Name], err)
		}
		if err := p.confirmRevision(ctx, name); err != nil {
			return 0, fmt.Errorf("wait for Argo CD to see commit %.7s: %w", p.revisions[step.Name], err)
		}
		// A set may have deleted the app by now.
		if !slices.Contains(unforeseen, name) || p.app(name) == nil {
			continue
		}
		// The first comparison may have begun before the commit.
		if err := p.compare(ctx, name); err != nil {
			return 0, err
		}
		if err := p.prove(ctx, name); err != nil {
			return 0, err
		}
	}
	if _, exists := p.apps[""]; !exists && !step.Commit.Early {
		return p.createApp(ctx, "", p.Setup.Application)
	}
	return moment, nil
}

func (p *Player) push(ctx context.Context, repo *gitserver.Repo, step scenario.Step) error {
	files, err := p.site.Files(step.Commit.Tree)
	if err != nil {
		return err
	}
	for name := range files {
		p.folders[path.Dir(name)] = true
	}
	if step.Commit.Password != "" {
		repo.Protect(step.Commit.Password)
	}
	if step.Commit.PushPassword != "" {
		repo.AcceptPushes(step.Commit.PushPassword, p.showPush)
	}
	switch step.Commit.Repository() {
	case scenario.HelmRepo:
		charts, err := gitserver.PackCharts(files)
		return errors.Join(err, repo.Publish(charts))
	case scenario.WebRepo:
		repo.ServePages(files)
		return nil
	}
	p.revisions[step.Name], err = repo.CommitTo(ctx, step.Commit.Refs(), cmp.Or(step.Commit.Message, step.Name), files)
	return err
}

func (p *Player) setGitDown(down bool) {
	p.gitDown = down
	for _, repo := range p.repos {
		repo.SetDown(down)
	}
}
