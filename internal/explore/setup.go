package explore

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// option is one way in which an app, or what happens to it, departs from the plainest.
type option struct {
	kind optionKind
	// value is as Argo CD spells it, or else says what happens.
	value string
	// short stands for it in a finding's name. Options that reach the same code have the same.
	short string
}

type optionKind int

const (
	syncOption optionKind = iota
	compareOption
	trackingMethod
	// circumstance is any other.
	circumstance
)

var (
	serverSideApply = option{syncOption, "ServerSideApply=true", "ssa"}
	replace         = option{syncOption, "Replace=true", "replace"}
	respectIgnored  = option{syncOption, "RespectIgnoreDifferences=true", "respect"}
	outOfSyncOnly   = option{syncOption, "ApplyOutOfSyncOnly=true", "out-of-sync-only"}
	serverSideDiff  = option{compareOption, "ServerSideDiff=true", "ssd"}

	otherManager = option{circumstance, "another field manager", "manager"}
	webhook      = option{circumstance, "a mutating webhook", "webhook"}
	pointerRule  = option{circumstance, "a jsonPointers rule", "ignore"}
	jqRule       = option{circumstance, "a jqPathExpressions rule", "ignore"}
	managerRule  = option{circumstance, "a managedFieldsManagers rule", "ignore"}
	secondCommit = option{circumstance, "a second commit in mid-sync", "second-commit"}
	restart      = option{circumstance, "a controller restart in mid-sync", "restart"}
	upgrade      = option{circumstance, "an upgrade in place", "upgrade"}
	deletion     = option{circumstance, "a deletion of the app", ""}
	ownRules     = option{circumstance, "the app's ignore rules", "own-rules"}
	ownSettings  = option{circumstance, "your settings", "own-settings"}
)

// optionOf returns a sync or compare option.
func optionOf(kind optionKind, value string) option {
	for _, named := range []option{serverSideApply, replace, respectIgnored, outOfSyncOnly, serverSideDiff} {
		if named.value == value {
			return named
		}
	}
	return option{kind, value, hyphenated(strings.TrimSuffix(value, "=true"))}
}

var wordStart, notLetters = regexp.MustCompile(`([a-z])([A-Z])`), regexp.MustCompile(`[^a-z]+`)

func hyphenated(text string) string {
	return strings.Trim(notLetters.ReplaceAllString(strings.ToLower(wordStart.ReplaceAllString(text, "$1 $2")), "-"), "-")
}

// setup is all that the edits of one batch share. Its app always syncs by itself, prunes and self-heals.
type setup []option

// modes take turns, so that a short run sees each.
var modes = append(slices.Repeat([]setup{{}, {serverSideDiff}, {serverSideApply}, {serverSideApply, serverSideDiff}}, 2), setup{replace})

// drawSetup crosses a batch's mode with other options.
func drawSetup(random *rand.Rand, batch int, canUpgrade bool) setup {
	s := slices.Clone(modes[batch%len(modes)])
	// maybe adds one of some options, so often.
	maybe := func(probability float64, options ...option) bool {
		drawn, chosen := random.Float64() < probability, options[random.IntN(len(options))]
		if drawn {
			s = append(s, chosen)
		}
		return drawn
	}
	// Without this, the sync that one edit starts would also deploy another that Argo CD has overlooked.
	maybe(0.85, outOfSyncOnly)
	// kubectl's validation takes a third of the controller's time, and these objects have passed the server's.
	maybe(0.7, optionOf(syncOption, "Validate=false"))
	// PruneLast is not among them, since it waits for a health that most of these objects never reach.
	maybe(0.25, optionOf(syncOption, "PrunePropagationPolicy=background"), optionOf(syncOption, "FailOnSharedResource=true"))
	maybe(0.25, deletion)
	// A replace rightly drops what others have written.
	if !s.has(replace) && maybe(0.4, otherManager, otherManager, webhook) {
		rules := []option{pointerRule, jqRule, managerRule}
		if s.has(webhook) {
			rules = rules[:2]
		}
		if maybe(0.6, rules...) {
			maybe(0.7, respectIgnored)
		}
	}
	if s.has(serverSideDiff) {
		maybe(0.15, optionOf(compareOption, "IncludeMutationWebhook=true"))
	}
	maybe(0.2, secondCommit, secondCommit, restart, upgrade, tracking("label"), tracking("annotation"), tracking("annotation+label"))
	return lists.Where(s, func(o option) bool { return o != upgrade || canUpgrade })
}

func tracking(method string) option {
	return option{trackingMethod, method, hyphenated("tracking " + method)}
}

func (s setup) has(options ...option) bool {
	return slices.ContainsFunc(options, func(o option) bool { return slices.Contains(s, o) })
}

func (s setup) values(kind optionKind) []string {
	return lists.Map(lists.Where(s, func(o option) bool { return o.kind == kind }), func(o option) string { return o.value })
}

// quick leaves out the options that make a scenario slow, or that need a sync which works.
func (s setup) quick() setup {
	return lists.Where(s, func(o option) bool {
		return o.kind != trackingMethod && o != secondCommit && o != restart && o != upgrade
	})
}

// mode says how objects are applied and compared.
func (s setup) mode() string {
	return setup(lists.Where(setup{serverSideApply, replace, serverSideDiff}, func(o option) bool { return s.has(o) })).String()
}

// way says how the control is to write an object, which may have sync options of its own.
func (s setup) way(of object) edit.Way {
	own := lists.CommaSeparated(kube.Text(of, "metadata", "annotations", "argocd.argoproj.io/sync-options"))
	has := func(o option) bool { return s.has(o) || slices.Contains(own, o.value) }
	return edit.Way{
		ServerSide: has(serverSideApply) && !slices.Contains(own, "ServerSideApply=false"), Replace: has(replace),
		NeedsForeign: s.has(otherManager, webhook, pointerRule, jqRule), Written: s.has(otherManager, webhook),
		Respected: s.has(respectIgnored) && s.has(pointerRule, jqRule, managerRule), ByOwner: s.has(managerRule),
	}
}

func (s setup) String() string {
	return strings.Join(lists.Map(s, func(o option) string {
		if o.kind == trackingMethod {
			return "tracking by " + o.value
		}
		return o.value
	}), ", ")
}

// shorts are the words of a finding's name. Who writes an ignored field is left out, since that is the same fault.
func (s setup) shorts() []string {
	named := lists.Where(s, func(o option) bool {
		return o != deletion && (o != otherManager && o != webhook || !s.has(pointerRule, jqRule, managerRule))
	})
	order := []string{"ssa", "replace", "ssd"}
	shorts := lists.Sorted(lists.Map(named, func(o option) string { return o.short }))
	slices.SortStableFunc(shorts, func(a, b string) int { return min(slices.Index(order, b), 0) - min(slices.Index(order, a), 0) })
	return shorts
}
