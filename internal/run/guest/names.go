package guest

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

var (
	word = regexp.MustCompile(`[a-z]+`)
	// aboutArgoCD holds the word "argocd" where it cannot become an app's name.
	aboutArgoCD  = regexp.MustCompile(`argocd[.-]\w+|namespace"?:\s*["']?argocd`)
	namedProject = regexp.MustCompile(`project"?\s*[:=]\s*\\?["']?([a-z0-9.-]+)`)
	tracksByHand = regexp.MustCompile(`tracking-id|app\.kubernetes\.io/instance`)
)

// takenName is empty unless a case could meet another tenant's object. It never says which.
func takenName(c *scenario.Case, taken map[string][]string) string {
	text, used := c.Text(), c.NamesInArgoCD()
	for _, project := range namedProject.FindAllSubmatch(text, -1) {
		if name := string(project[1]); name != argocd.DefaultProject {
			used = append(used, "AppProject/"+name)
		}
	}
	// Only the controller knows which names a set will give, but they can only be made of the case's own words.
	words := map[string]bool{}
	if c.HasSets() || tracksByHand.Match(text) {
		for _, found := range word.FindAll(bytes.ToLower(aboutArgoCD.ReplaceAll(text, nil)), -1) {
			words[string(found)] = true
		}
	}
	couldSpell := func(name string) bool {
		return len(words) > 0 && !slices.ContainsFunc(word.FindAllString(name, -1), func(part string) bool { return !words[part] })
	}
	for kind, names := range taken {
		if slices.ContainsFunc(names, func(name string) bool {
			return slices.Contains(used, kind+"/"+name) || kind == "Application" && couldSpell(name)
		}) {
			return "a guest may not play it: a name that it uses may be another tenant's"
		}
	}
	return ""
}
