package shrink

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type object = scenario.Object

// content is a repository after a commit. It has the objects of plain manifests by their identity, and other files by their path, as a list of blocks.
type content map[string]any

// block is a line of text with the lines that are indented below it.
type block struct {
	line  string
	below []any
}

// contentOf keeps the files as they are laid out wherever that may matter. It leaves out those that are not text.
func contentOf(commit *scenario.Commit, layoutMatters bool) content {
	all := content{}
	for name, file := range commit.Tree {
		objects := scenario.PlainManifests(name, file.Data)
		unnamed := slices.ContainsFunc(objects, func(o object) bool { return scenario.RefTo(o).Name == "" })
		switch {
		case file.Symlink || file.Submodule || !utf8.Valid(file.Data):
		case layoutMatters || objects == nil || unnamed || path.Dir(name) != ".":
			all[name] = blocksOf(slices.Collect(strings.Lines(string(file.Data))))
		default:
			for _, o := range objects {
				all[identity(o)] = o
			}
		}
	}
	return all
}

func identity(o object) string {
	return scenario.RefTo(o).String() + " in " + kube.Text(o, "metadata", "namespace")
}

func blocksOf(lines []string) (blocks []any) {
	// A list's dash may stand under its key.
	depth := func(line string) int {
		text := strings.TrimLeft(line, " \t")
		if strings.HasPrefix(text, "- ") {
			return len(line) - len(text) + 1
		}
		return len(line) - len(text)
	}
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && (depth(lines[end]) > depth(lines[0]) || strings.TrimSpace(lines[end]) == "") {
			end++
		}
		blocks, lines = append(blocks, block{lines[0], blocksOf(lines[1:end])}), lines[end:]
	}
	return blocks
}

func linesOf(file any) []string {
	blocks, _ := file.([]any)
	return lists.FlatMap(blocks, func(item any) []string { return append([]string{item.(block).line}, linesOf(item.(block).below)...) })
}

// objects returns those of the plain manifests.
func (c content) objects() (objects []object) {
	for _, key := range lists.Keys(c) {
		if o, isObject := c[key].(object); isObject {
			objects = append(objects, o)
		}
	}
	return objects
}

// commitFrom fills in a commit that leads here from an earlier content. With patches, an object that changes is not written again.
func (c content) commitFrom(before content, commit *scenario.Commit, patches bool) {
	refs := lists.Map(slices.Concat(before.objects(), c.objects()), scenario.RefTo)
	for _, key := range lists.Keys(before, c) {
		was, wasObject := before[key].(object)
		is, isObject := c[key].(object)
		ref := scenario.RefTo(was)
		// A patch cannot tell two objects apart by their namespace.
		unique := len(lists.Where(refs, func(other scenario.Ref) bool { return other.Kind == ref.Kind && other.Name == ref.Name })) == 2
		script, tooLong := jq.Compile(fieldpath.Script(was, is))
		_, present := c[key]
		_, wasPresent := before[key]
		switch {
		case !present && wasObject:
			commit.Remove = append(commit.Remove, ref.String())
		case !present:
			commit.Remove = append(commit.Remove, key)
		case !isObject && (!wasPresent || !slices.Equal(linesOf(before[key]), linesOf(c[key]))):
			commit.Files[key] = strings.Join(linesOf(c[key]), "")
		case !isObject || jq.Equal(was, is):
		case wasObject && patches && unique && tooLong == nil:
			commit.Patch = append(commit.Patch, scenario.Patch{Ref: scenario.Ref{Kind: ref.Kind, Name: ref.Name}, Change: scenario.Change{JQ: script}})
		default:
			commit.Manifests = append(commit.Manifests, is)
		}
	}
}

// changedLines returns the lines of text files that only one of two contents has.
func (c content) changedLines(before content) []string {
	count := map[string]int{}
	for _, name := range lists.Keys(before, c) {
		for _, line := range linesOf(c[name]) {
			count[name+":"+line]++
		}
		for _, line := range linesOf(before[name]) {
			count[name+":"+line]--
		}
	}
	maps.DeleteFunc(count, func(_ string, n int) bool { return n == 0 })
	return lists.Keys(count)
}
