package scenario

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

const scheme = "scenario://"

// What may follow scenario://, beside the name of a further repository.
const (
	OwnRepo       = "repo"
	HelmRepo      = "helm"
	WebRepo       = "web"
	SecondCluster = "second"
	// SecondToken is that of a service account of the second cluster that has no rights.
	SecondToken = "second-token"
	// CommitOf is followed by the name of a step.
	CommitOf = "commit/"
	// KeyOf is followed by the name of a signer.
	KeyOf = "key/"
	// ClientKey and ClientCertificate are in base64, as the data of a Secret.
	ClientKey         = "client-key"
	ClientCertificate = "client-certificate"
)

// fixedNames follow scenario:// and are no repositories.
var fixedNames = []string{SecondCluster, SecondToken, ClientKey, ClientCertificate}

var address = regexp.MustCompile(scheme + `(` + CommitOf + `|` + KeyOf + `|(` + strings.Join(gitserver.Routes, "|") + `)/)?[A-Za-z0-9-]*`)

// CutRoute splits what follows scenario:// into the route, if it begins with one, and the rest.
func CutRoute(name string) (route, rest string) {
	if route, rest, cut := strings.Cut(name, "/"); cut && slices.Contains(gitserver.Routes, route) {
		return route, rest
	}
	return "", name
}

// Repository is the name of the one that the commit goes to.
func (c *Commit) Repository() string { return cmp.Or(c.Repo, OwnRepo) }

// Refs are those that the commit moves.
func (c *Commit) Refs() gitserver.Refs {
	return gitserver.Refs{Branch: cmp.Or(c.Branch, gitserver.DefaultBranch), Tag: c.Tag, Annotated: c.Annotated, Signer: c.SignedBy, TagSigner: c.TagSignedBy}
}

// refName allows less than Git does, and nothing that it refuses.
var refName = regexp.MustCompile(`^\w+([./+-]\w+)*$`)

func (c *Commit) validatePlace(at yamlfile.Position, found *faults) {
	found.name(at, "repository", c.Repository(), nil)
	for _, name := range []string{c.Branch, c.Tag} {
		if name != "" && (!refName.MatchString(name) || strings.Contains(name+"/", ".lock/") || name == "HEAD") {
			found.at(at, "%q cannot name a branch or a tag; write one such as release/2 or v1.0.0", name)
		}
	}
	found.oneOf(at, "signer", lists.Where([]string{c.SignedBy, c.TagSignedBy}, func(name string) bool { return name != "" }), gitserver.Signers...)
	switch {
	case slices.Contains(fixedNames, c.Repo):
		found.at(at, "%s%s stands for something else; give the repository another name", scheme, c.Repo)
	case slices.Contains(gitserver.Routes, c.Repo) || c.Repo+"/" == KeyOf:
		found.at(at, "%s%s/ begins another address; give the repository another name", scheme, c.Repo)
	case c.Repo == HelmRepo && c.Branch+c.Tag != "":
		found.at(at, "the Helm repository has no branches or tags; set the version in Chart.yaml")
	case c.Repo == WebRepo && c.Branch+c.Tag != "":
		found.at(at, "web pages have no branches or tags; remove that field")
	case (c.Repo == HelmRepo || c.Repo == WebRepo) && len(c.Symlinks)+len(c.Submodules) > 0:
		found.at(at, "only a Git repository has symlinks and submodules; use files")
	case (c.Repo == HelmRepo || c.Repo == WebRepo) && c.Message+c.SignedBy+c.PushPassword != "":
		found.at(at, "only a Git repository has messages, signatures and pushes; remove that field")
	case c.TagSignedBy != "" && !c.Annotated:
		found.at(at, "only an annotated tag can be signed; add annotated: true, or sign the commit with signedBy")
	case c.Annotated && c.Tag == "":
		found.at(at, "annotated needs a tag; add one such as tag: v1.0.0")
	}
}

// history is the commit steps of a case, or its first few.
type history []Step

func (c *Case) history() history {
	return lists.Where(c.Steps, func(step Step) bool { return step.Commit != nil })
}

// head returns what a branch holds, and nil if there is no such branch.
func (h history) head(repo, branch string) tree {
	for _, step := range slices.Backward(h) {
		if step.Commit.Repository() == repo && step.Commit.Refs().Branch == branch {
			return step.Commit.Tree
		}
	}
	return nil
}

// has is true if a source could be fetched after these commits. That of another host is taken to exist.
func (h history) has(source argocd.Source) bool {
	repo, ours := strings.CutPrefix(cmp.Or(source.RepoURL, scheme+OwnRepo), scheme)
	_, repo = CutRoute(repo)
	repo, _, _ = strings.Cut(repo, "/")
	if source.Chart != "" && source.RepoURL == "" {
		repo = HelmRepo
	}
	return !ours || slices.ContainsFunc(h, func(step Step) bool {
		return step.Commit.Repository() == repo && (repo == HelmRepo || step.makesRevision(source.TargetRevision))
	})
}

func (s Step) makesRevision(revision string) bool {
	refs := s.Commit.Refs()
	if gitserver.NamesBranch(revision, refs.Branch) || revision == scheme+CommitOf+s.Name {
		return true
	}
	if refs.Tag == "" {
		return false
	}
	versions, notRange := semver.NewConstraint(revision)
	version, notVersion := semver.NewVersion(refs.Tag)
	return strings.TrimPrefix(revision, "refs/tags/") == refs.Tag || notRange == nil && notVersion == nil && versions.Check(version)
}

// markEarly marks the commits after which the Application still lacks a source that a later one brings.
func (h history) markEarly(application Object) {
	app, err := argocd.Parse(application)
	if err != nil {
		return
	}
	for i, step := range h {
		step.Commit.Early = slices.ContainsFunc(app.Sources(), func(source argocd.Source) bool { return h.has(source) && !h[:i+1].has(source) })
	}
}

// validateAddresses refuses those that stand for nothing, or for a commit that is yet to come.
func (c *Case) validateAddresses(found *faults) {
	keys := lists.Map(gitserver.Signers, func(signer string) string { return KeyOf + signer })
	known := lists.Map(slices.Concat([]string{OwnRepo}, fixedNames, keys), func(name string) string { return scheme + name })
	for _, step := range c.history() {
		known = append(known, scheme+step.Commit.Repository())
		for _, route := range gitserver.Routes {
			known = append(known, scheme+route+"/"+step.Commit.Repository())
		}
	}
	check := func(at yamlfile.Position, text []byte) {
		for _, used := range address.FindAll(text, -1) {
			if !slices.Contains(known, string(used)) {
				found.at(at, "%s stands for nothing here; %s", used, yamlfile.Suggest(string(used), lists.Distinct(known)))
			}
		}
	}
	for _, step := range c.Steps {
		check(step.At, asJSON(step.Verbs))
		for _, file := range step.tree() {
			check(step.At, file.Data)
		}
		if step.Commit != nil {
			known = append(known, scheme+CommitOf+step.Name)
		}
	}
	check(c.At, asJSON(c.Application))
	if address.Match(asJSON(c.Settings)) {
		found.at(c.At, "settings are shared with other cases, so they cannot hold a %s address; use a pattern", scheme)
	}
}

// asJSON is for searching. JSON can hold all that yamlfile decodes.
func asJSON(value any) []byte {
	encoded, _ := json.Marshal(value)
	return encoded
}
