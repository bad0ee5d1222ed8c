package repo

import (
	"path"
	"regexp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Comment is one that speaks to this program.
type Comment struct {
	Position Position
	// About is the comment's own line or, if it stands alone, the next one that holds more than a comment.
	About Position
	// Text follows the mark.
	Text string
}

// Comments returns those that start with a mark, in the files that were read.
func (r *Repository) Comments(mark string) (comments []Comment) {
	marked := regexp.MustCompile(`(?:^|\s)#\s*` + regexp.QuoteMeta(mark) + `(.*)`)
	for _, checkout := range r.Checkouts {
		for _, name := range lists.Keys(checkout.files) {
			f := checkout.files[name]
			// With --root, the findings of the other roots are not looked for.
			if !strings.Contains(f.text, mark) || len(r.Options.Roots) > 0 && !r.uses(f.at) {
				continue
			}
			for i, line := range f.lines() {
				if found := marked.FindStringSubmatch(line); found != nil {
					about := i + 1
					for strings.HasPrefix(strings.TrimSpace(f.line(about)), "#") {
						about++
					}
					comments = append(comments, Comment{f.at.atLine(i + 1), f.at.atLine(about), found[1]})
				}
			}
		}
	}
	return comments
}

// uses tells whether a file, or a chart around it, was read for one of the apps.
func (r *Repository) uses(at Position) bool {
	for !r.read[at] && at.Path != "." {
		at.Path = path.Dir(at.Path)
	}
	return r.read[at]
}
