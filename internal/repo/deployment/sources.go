package deployment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
)

func sourcesOf(spec map[string]any) []map[string]any {
	sources := kube.Mappings(spec, "sources")
	if single := kube.Mapping(spec, "source"); single != nil {
		sources = append(sources, single)
	}
	return sources
}

// redirect leads a source to its chart at the harness, to the copy of its checkout, or to the app's own copy if it has one.
func (d *Deployment) redirect(source map[string]any, own map[*repo.Checkout]*gitserver.Repo) error {
	if err := d.chooseTool(source); err != nil {
		return err
	}
	url, revision := kube.Text(source, "repoURL"), kube.Text(source, "targetRevision")
	if name := kube.Text(source, "chart"); name != "" {
		served, err := d.serveChart(remote.Chart{RepoURL: url, Name: name, Version: revision})
		source["repoURL"], source["chart"], source["targetRevision"] = served.RepoURL, served.Name, served.Version
		return err
	}
	checkout := d.repository.Resolve(url)
	if d.copies[checkout] == nil {
		return d.checkRemote(url)
	}
	d.noteCopy(checkout, url, revision)
	source["repoURL"], source["targetRevision"] = cmp.Or(own[checkout], d.copies[checkout].Repo).URL, head
	return nil
}

func (d *Deployment) chooseTool(source map[string]any) error {
	if written := kube.Mapping(source, "plugin"); written != nil {
		plugin := &repo.Plugin{Name: kube.Text(written, "name")}
		written["name"] = plugin.Key()
		return checkPlugin(plugin, d.repository.Options)
	}
	if kustomize := kube.Mapping(source, "kustomize"); kube.Text(kustomize, "version") != "" {
		d.standIn("Kustomize", kube.Text(kustomize, "version"), "the release's own Kustomize takes its place")
		delete(kustomize, "version")
	}
	// The controller drops empty options after its first comparison. Written back, they would choose the tool once more.
	for _, tool := range []string{"directory", "helm", "kustomize"} {
		if kube.IsBlank(source[tool]) {
			delete(source, tool)
		}
	}
	return nil
}

// serveChart publishes a chart with its dependencies, so that Argo CD fetches nothing for it, and says where.
func (d *Deployment) serveChart(wanted remote.Chart) (remote.Chart, error) {
	if served, done := d.charts[wanted]; done {
		return served, nil
	}
	// Only a chart that the checkout's reader has not met is fetched now.
	contents, err := d.repository.Chart(d.open, wanted)
	if err != nil {
		return wanted, err
	}
	files := map[string]gitserver.File{}
	for _, file := range contents {
		files[file.Name] = gitserver.File{Data: file.Data}
	}
	packed, err := gitserver.PackCharts(files)
	if err != nil {
		return wanted, err
	}
	home, err := d.Cluster.Git.Create(d.Cluster.UniqueName("chart"))
	if err != nil {
		return wanted, err
	}
	d.charts[wanted] = remote.Chart{RepoURL: home.URL, Name: packed[0].Name, Version: packed[0].Version}
	return d.charts[wanted], home.Publish(packed)
}

func (d *Deployment) redirectGit(generator map[string]any) error {
	url := kube.Text(generator, "repoURL")
	if strings.Contains(url, "{{") {
		return errors.New("the repoURL of its git generator is a template, which cannot be led to the checkout; give its apps with --context NAME or --live FILE")
	}
	checkout := d.repository.Resolve(url)
	if d.copies[checkout] == nil {
		return d.checkRemote(url)
	}
	d.noteCopy(checkout, url, kube.Text(generator, "revision"))
	generator["repoURL"], generator["revision"] = d.copies[checkout].URL, d.copies[checkout].asWritten
	return nil
}

func (d *Deployment) noteCopy(checkout *repo.Checkout, url, revision string) {
	reason := "a copy of " + checkout.Dir + ", as it lies on disk, takes its place"
	if slices.ContainsFunc(checkout.Assumed, func(assumed string) bool { return repo.SameRepository(assumed, url) }) {
		reason += "; that folder has no remote, but has the paths that are asked for"
	}
	d.standIn("repository", url, reason)
	if revision != "" && revision != head {
		d.standIn("revision", revision, "the checkout is used, whichever revision it is at")
	}
}

func (d *Deployment) checkRemote(url string) error {
	switch {
	case url == "":
		return errors.New("a source has no repoURL")
	case strings.HasPrefix(url, "/") || strings.HasPrefix(url, ".") || strings.HasPrefix(url, "file:"):
		return fmt.Errorf("%[1]s is a folder outside the checkout; name it with --repo %[1]s=PATH", url)
	case d.repository.Options.Offline:
		return fmt.Errorf("%[1]s is remote, and --offline is set; name a checkout of it with --repo %[1]s=PATH", url)
	}
	return nil
}
