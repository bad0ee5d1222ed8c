package edit

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Verb says what an edit does at its place.
type Verb string

// The verbs. Switch puts an alternative in a field's place, and Rekey changes the key by which a list's item is merged.
const (
	Add        Verb = "add"
	Change     Verb = "change"
	Empty      Verb = "empty"
	Remove     Verb = "remove"
	Switch     Verb = "switch"
	AddItem    Verb = "add an item to"
	RemoveItem Verb = "remove an item from"
	Reorder    Verb = "reorder"
	Rekey      Verb = "rekey an item of"
	Rename     Verb = "rename"
	Move       Verb = "move"
	// Install is left of an edit whose object fails without it.
	Install Verb = "install"
)

// Elsewhere is the namespace to which an object is moved.
const Elsewhere = "elsewhere"

var (
	namePath      = fieldpath.Of("metadata", "name")
	namespacePath = fieldpath.Of("metadata", "namespace")
)

// Edit is one object in two commits.
type Edit struct {
	*Subject
	Verb          Verb
	At            fieldpath.Path
	Before, After object
	// Foreign is a write that somebody else could make to the object, away from the edit. It is nil unless one was asked for.
	Foreign *Write
}

// Write sets one field.
type Write struct {
	At    fieldpath.Path
	Value any
}

// Fits is true if the write has its place in both commits, away from what differs between them.
func (w Write) Fits(before, after object) bool {
	placed := w.At[0].Key == "metadata" || w.At.Parent().Get(before) != nil && w.At.Parent().Get(after) != nil
	return placed && !slices.ContainsFunc(fieldpath.Changes(before, after), w.At.Overlaps)
}

func (e Edit) String() string {
	if e.Replaces() || e.Verb == Install {
		return string(e.Verb)
	}
	return fmt.Sprintf("%s %s", e.Verb, e.Field(e.At))
}

// Replaces is true if the second commit has another object in place of the first.
func (e Edit) Replaces() bool { return e.Verb == Rename || e.Verb == Move }

// PlainRemoval returns the simplest edit, which takes a key out of a ConfigMap.
func (c *Control) PlainRemoval(ctx context.Context) (Edit, error) {
	after := object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": "sample"}, "data": object{"kept": "alpha"}}
	subject, err := c.Subject(ctx, Start{Object: after})
	at := fieldpath.Of("data", "removed")
	return Edit{subject, Remove, at, at.With(after, "beta"), after, &Write{fieldpath.Of("data", "foreign"), "gamma"}}, err
}

// ErrNoEdit says that a random attempt gave nothing that the server takes.
var ErrNoEdit = errors.New("no valid edit came of it")

type maker struct {
	chooser
	control *Control
}

// Make attempts one edit. The same random numbers give the same edit on the same version of Kubernetes.
func (c *Control) Make(ctx context.Context, random *rand.Rand, subject *Subject, way Way) (Edit, error) {
	m := &maker{chooser{Rand: random, Subject: subject}, c}
	made, err := m.make(ctx)
	// Pods have many fields behind feature gates, which all fail alike, and each costs its batch another sync.
	if err == nil && m.App == "" && m.chance(0.9) && (m.losesField(ctx, made.Before) || m.losesField(ctx, made.After)) {
		err = ErrNoEdit
	}
	if err == nil && way.NeedsForeign {
		made.Foreign, err = m.foreign(ctx, made, way)
	}
	if IsRefusal(err) {
		err = ErrNoEdit
	}
	return made, err
}

func (m *maker) make(ctx context.Context) (e Edit, err error) {
	e = Edit{Subject: m.Subject, Before: m.Object}
	for range m.IntN(3) {
		grown, err := m.grown(ctx, e.Before, m.site(e.Before, nil))
		if err == nil {
			e.Before = grown
		} else if !IsRefusal(err) {
			return e, err
		}
	}
	switch roll := m.IntN(60); {
	case roll == 0:
		e.Verb, e.At, e.After = Rename, namePath, namePath.With(e.Before, "renamed")
		return e, nil
	case roll == 1 && m.Resource.Namespaced:
		e.Verb, e.At, e.After = Move, namespacePath, namespacePath.With(e.Before, Elsewhere)
		return e, nil
	case roll < 10:
		return m.soughtOut(ctx, e, Switch)
	case roll < 14:
		return m.soughtOut(ctx, e, Rekey)
	}
	e.At = m.site(e.Before, nil)
	e.Verb = m.verb(e.Before, e.At)
	return m.completed(ctx, e)
}

// placesTried bounds the search for a place at which a verb can be used.
const placesTried = 8

// soughtOut tries several places for a verb that few of them allow.
func (m *maker) soughtOut(ctx context.Context, e Edit, verb Verb) (Edit, error) {
	e.Verb = verb
	for range placesTried {
		e.At = m.site(e.Before, nil)
		for verb == Rekey && len(e.At) > 0 && len(m.schema.at(e.At).keys()) == 0 {
			e.At = e.At.Parent()
		}
		if slices.Contains(m.verbs(e.At), verb) {
			if made, err := m.completed(ctx, e); !errors.Is(err, ErrNoEdit) && !IsRefusal(err) {
				return made, err
			}
		}
	}
	return e, ErrNoEdit
}

// completed gives an edit that has its verb and its place the objects of both commits.
func (m *maker) completed(ctx context.Context, e Edit) (_ Edit, err error) {
	if e.Verb != Add {
		if e.Before, err = m.grown(ctx, e.Before, e.At); err != nil {
			return e, err
		}
	}
	if e.After, err = m.edited(ctx, &e); err != nil {
		return e, err
	}
	if jq.Equal(e.At.Get(e.Before), e.At.Get(e.After)) || scenario.RefTo(e.After) != scenario.RefTo(e.Before) {
		return e, ErrNoEdit
	}
	return e, nil
}

// losesField is true if the server takes an inner field with a value, and does not store it.
func (m *maker) losesField(ctx context.Context, manifest object) bool {
	stored, _ := m.control.dryRun(ctx, m.Subject, manifest)
	return stored != nil && slices.ContainsFunc(fieldpath.Differences(manifest, stored), func(at fieldpath.Path) bool {
		return len(at) > 1 && at[0].Key != "metadata" && at.Get(stored) == nil && !kube.IsBlank(at.Get(manifest))
	})
}

// grown gives a built-in start a value at a place, and a list there a second item.
func (m *maker) grown(ctx context.Context, in object, at fieldpath.Path) (object, error) {
	s := m.schema.at(at)
	list, _ := at.Get(in).([]any)
	switch {
	case m.App != "":
		return in, nil
	case s.Items != nil && len(list) < 2:
		return m.repaired(ctx, m.put(in, at, append(slices.Clone(list), m.value(s.Items), m.value(s.Items))[:2]), at)
	case at.Get(in) == nil:
		return m.repaired(ctx, m.put(in, at, m.value(s)), at)
	}
	return in, nil
}

func (m *maker) verb(in object, at fieldpath.Path) Verb {
	if at.Get(in) == nil && (m.App != "" || m.chance(0.25)) {
		return Add
	}
	return pick(m.Rand, m.verbs(at))
}

// verbs returns those for a field that is there, each as often as it is to be drawn.
func (m *maker) verbs(at fieldpath.Path) []Verb {
	s, verbs := m.schema.at(at), []Verb{Remove, Remove, Remove, Change, Change, Empty}
	if s.Items != nil {
		verbs = []Verb{Remove, Empty, AddItem, AddItem, RemoveItem, RemoveItem, Reorder, Reorder}
	}
	if len(s.keys()) > 0 {
		verbs = append(verbs, Rekey, Rekey, Rekey)
	}
	if len(at) > 1 && len(m.schema.at(at.Parent()).Properties) > 1 {
		verbs = append(verbs, Switch, Switch)
	}
	return verbs
}

// edited returns the object of the second commit.
func (m *maker) edited(ctx context.Context, e *Edit) (object, error) {
	s := m.schema.at(e.At)
	list, _ := e.At.Get(e.Before).([]any)
	item := m.IntN(max(len(list), 1))
	var value any
	switch {
	case e.Verb == Switch:
		return m.switched(ctx, e)
	case e.Verb == Add && m.chance(0.15) || e.Verb == Empty:
		value = blank(s)
	case e.Verb == Add || e.Verb == Change:
		value = m.value(s)
	case e.Verb == Remove:
	case len(list) == 0:
		return nil, ErrNoEdit
	case e.Verb == AddItem:
		value = slices.Insert(slices.Clone(list), m.IntN(len(list)+1), m.value(s.Items))
	case e.Verb == RemoveItem:
		value = slices.Delete(slices.Clone(list), item, item+1)
	case e.Verb == Reorder:
		value = slices.Concat(list[1:], list[:1])
	case e.Verb == Rekey:
		key := e.At.Item(item).Key(pick(m.Rand, s.keys()))
		if m.schema.at(key) == nil {
			return nil, ErrNoEdit
		}
		return m.repaired(ctx, key.With(e.Before, m.value(m.schema.at(key))), key)
	}
	if value == nil {
		// A repair would only put the field back.
		after := e.At.With(e.Before, nil)
		_, err := m.control.dryRun(ctx, m.Subject, after)
		return after, err
	}
	return m.repaired(ctx, m.put(e.Before, e.At, value), e.At)
}

// mostAlternatives bounds the search for an alternative in a mapping with many fields.
const mostAlternatives = 5

// switched looks for a field that the server takes in place of the edit's, and not beside it.
func (m *maker) switched(ctx context.Context, e *Edit) (object, error) {
	others := lists.Where(m.children(e.Before, e.At.Parent()), func(other fieldpath.Path) bool { return other.Get(e.Before) == nil })
	m.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	for _, other := range others[:min(len(others), mostAlternatives)] {
		after, err := m.repaired(ctx, other.With(e.At.With(e.Before, nil), m.value(m.schema.at(other))), other)
		if err == nil {
			if _, err = m.control.dryRun(ctx, m.Subject, e.At.With(after, e.At.Get(e.Before))); IsRefusal(err) {
				return after, nil
			}
		}
		if err != nil && !IsRefusal(err) {
			return nil, err
		}
	}
	return nil, ErrNoEdit
}

// foreign looks near the edit for a field that both commits can be given. Only with way.Respected may it be one that Git sets.
func (m *maker) foreign(ctx context.Context, e Edit, way Way) (*Write, error) {
	for range 10 {
		if e.Replaces() {
			break
		}
		at := m.site(e.Before, e.At[:m.IntN(len(e.At))])
		// One write sets one field, so it begins where the object ends. Argo CD has labels and annotations of its own there.
		inMetadata := at[0].Key == "metadata"
		for !inMetadata && len(at) > 1 && at.Parent().Get(e.Before) == nil {
			at = at.Parent()
		}
		inGit, s := at.Get(e.Before), m.schema.at(at)
		write := &Write{at, m.value(s)}
		free := inGit == nil && !at[len(at)-1].InList || way.Respected && s.isScalar() && !jq.Equal(inGit, write.Value)
		if !free || inMetadata && !s.isScalar() || !write.Fits(e.Before, e.After) || m.entangled(at, e.At, way) {
			continue
		}
		plain, errPlain := m.control.dryRun(ctx, m.Subject, e.Before)
		_, errBefore := m.control.dryRun(ctx, m.Subject, at.With(e.Before, write.Value))
		written, errAfter := m.control.dryRun(ctx, m.Subject, at.With(e.After, write.Value))
		err := errors.Join(errPlain, errBefore, errAfter)
		// The server must store it, and must not have put it or more than a default there itself.
		isNew := !kube.IsBlank(at.Get(written)) && len(fieldpath.Differences(at.Get(plain), at.Get(written))) > 0 && (s.isScalar() || at.Get(plain) == nil)
		if !IsRefusal(err) && (err != nil || isNew) {
			return write, err
		}
	}
	return nil, ErrNoEdit
}

// entangled is true if a write would take more than its own field from Git's owner: a whole item by its key, or with way.ByOwner the edit's field.
func (m *maker) entangled(write, edit fieldpath.Path, way Way) bool {
	for n := range write {
		if s := m.schema.at(write[:n]); s.ListType == "set" || way.ByOwner && s.hasOneOwner() && n <= len(write.Shared(edit)) {
			return true
		}
	}
	return m.IsKey(write)
}
