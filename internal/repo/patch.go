package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Action is what an Edit does.
type Action int

// The actions. Set and Append make the mappings and the list that are missing on the way.
const (
	Set Action = iota
	Append
	Remove
)

// Edit changes one field.
type Edit struct {
	Action Action
	// Path holds keys, and indexes of items that exist. It ends with a key.
	Path  []string
	Value any
	// Comment goes above an appended item, where the file can have one.
	Comment string
}

// Apply makes the edit in an object's fields.
func (e Edit) Apply(fields map[string]any) {
	last := len(e.Path) - 1
	for i := 0; i < last && e.Action != Remove; i++ {
		if outer, ok := valueAt(fields, e.Path[:i]).(map[string]any); ok && outer[e.Path[i]] == nil {
			outer[e.Path[i]] = map[string]any{}
		}
	}
	parent, ok := valueAt(fields, e.Path[:last]).(map[string]any)
	if !ok {
		return
	}
	var value any
	_ = convert(e.Value, &value)
	switch e.Action {
	case Set:
		parent[e.Path[last]] = value
	case Append:
		list, _ := parent[e.Path[last]].([]any)
		parent[e.Path[last]] = append(slices.Clone(list), value)
	case Remove:
		delete(parent, e.Path[last])
	}
}

// isMade tells whether an object has the edit.
func (e Edit) isMade(object *Object) bool {
	var got, want any
	if errors.Join(convert(object.Value(e.Path...), &got), convert(e.Value, &want)) != nil {
		return false
	}
	if list, _ := got.([]any); e.Action == Append {
		return slices.ContainsFunc(list, func(item any) bool { return reflect.DeepEqual(item, want) })
	}
	return reflect.DeepEqual(got, want)
}

// Change is an edit of an app's Application, or of one of the objects that it deploys.
type Change struct {
	App *App
	// Object is nil for the Application.
	Object *Object
	Edit
}

// Patch holds new versions of the user's files.
type Patch struct {
	// Files is keyed by positions without a line.
	Files map[Position][]byte
	// Diff is in the unified form that 'git apply' takes at the top of the checkout.
	Diff string
	// Bare is true if a secret follows a change, so that its hunk ends without context, which takes 'git apply --unidiff-zero'.
	Bare bool
}

// Patch writes changes into the text of the files that their apps come from, and leaves the rest of that text as it is.
// It renders the result, and fails unless that has every change. Nothing on disk is touched.
func (r *Repository) Patch(ctx context.Context, changes []Change) (*Patch, error) {
	r.rendering.Lock()
	defer r.rendering.Unlock()
	before, after := map[Position][]byte{}, map[Position][]byte{}
	// Apps that share a template or a base ask for the same edit, which is made once.
	type editAt struct {
		at   Position
		edit string
	}
	distinct := lists.Map(lists.GroupBy(changes, func(change Change) editAt {
		object, edit := change.written()
		return editAt{object.Position, asJSON([]any{edit.Action, edit.Path, edit.Value})}
	}), func(same []Change) Change { return same[0] })
	// Later lines go first, so that the earlier objects of a file stay where they were read.
	slices.SortStableFunc(distinct, func(a, b Change) int {
		first, _ := a.written()
		second, _ := b.written()
		return second.Position.Line - first.Position.Line
	})
	for _, change := range distinct {
		object, edit := change.written()
		if object.borrowed {
			return nil, fmt.Errorf("%s comes from a packed or remote chart, or from a generator, so it is not written in the checkout", object.Ref())
		}
		at := object.Position.atLine(0)
		var err error
		if before[at] == nil {
			if before[at], err = r.bytesOf(at); err != nil {
				return nil, fmt.Errorf("%s: %w", at, err)
			}
			after[at] = before[at]
		}
		if after[at], err = editText(after[at], object, edit); err != nil {
			return nil, fmt.Errorf("%s: %w", object.Position, err)
		}
	}
	if err := r.checkPatched(ctx, after, changes); err != nil {
		return nil, err
	}
	patch := &Patch{Files: after}
	for _, at := range slices.SortedFunc(maps.Keys(after), func(a, b Position) int { return strings.Compare(a.File(), b.File()) }) {
		if err := patch.addDiff(at, string(before[at]), string(after[at])); err != nil {
			return nil, err
		}
	}
	return patch, nil
}

// written follows an export to the checkout, and a generated app to its set's template.
func (c Change) written() (*Object, Edit) {
	object, edit := cmp.Or(c.Object, c.App.definition()), c.Edit
	if object.template != nil {
		object, edit.Path = object.template, slices.Concat([]string{"spec", "template"}, edit.Path)
	}
	return object, edit
}

// definition is the Application that a patch edits.
func (a *App) definition() *Object { return cmp.Or(a.Written, a.Object) }

func (r *Repository) bytesOf(at Position) ([]byte, error) {
	if at.Checkout == nil {
		return r.overlay[at.Path], nil
	}
	return at.Checkout.ReadFile(at.Path)
}

func (r *Repository) checkPatched(ctx context.Context, files map[Position][]byte, changes []Change) error {
	patched := &Repository{Options: r.Options, charts: r.charts, overlay: maps.Clone(r.overlay)}
	for at, data := range files {
		patched.overlay[at.File()] = data
	}
	defer func() { _ = patched.Close() }()
	if err := patched.load(ctx); err != nil {
		return err
	}
	for _, change := range changes {
		app := change.App
		i := slices.IndexFunc(patched.Apps, func(other *App) bool {
			return other.Name() == app.Name() && other.Object.Position.File() == app.Object.Position.File() && other.Root.Position.Path == app.Root.Position.Path
		})
		if i < 0 || patched.Apps[i].Failure != nil && app.Failure == nil {
			return errors.New("the edited files would not render")
		}
		candidates := []*Object{patched.Apps[i].definition()}
		if change.Object != nil {
			candidates = lists.Where(patched.Apps[i].Objects, func(o *Object) bool { return o.Ref() == change.Object.Ref() })
		}
		if !slices.ContainsFunc(candidates, change.isMade) {
			return fmt.Errorf("a value, a patch or a template decides %s, and an edit where the object is written does not", strings.Join(change.Path, "."))
		}
	}
	return nil
}
