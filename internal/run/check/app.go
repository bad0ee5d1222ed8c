package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const nothing = "none"

func appProbes(c scenario.AppCondition) []*probe {
	var probes []*probe
	add := func(subject, wanted string, onStatus bool, read func(*view) (string, bool)) {
		probes = append(probes, &probe{subject: subject, wanted: wanted, onStatus: onStatus, read: func(v *view) (string, bool, error) {
			if v.app == nil {
				return "(no Application)", false, nil
			}
			value, holds := read(v)
			return cmp.Or(value, nothing), holds, nil
		}})
	}
	oneOf := func(subject string, allowed []string, status func(*timeline.App) string) {
		if len(allowed) > 0 {
			add(subject, strings.Join(allowed, " or "), true, func(v *view) (string, bool) {
				return status(v.app), slices.Contains(allowed, status(v.app))
			})
		}
	}
	count := func(subject string, allowed *scenario.Count, n func(*view) int) {
		if allowed != nil {
			add(subject, allowed.String(), false, func(v *view) (string, bool) { return strconv.Itoa(n(v)), allowed.Allows(n(v)) })
		}
	}

	oneOf("sync", c.Sync, func(app *timeline.App) string { return app.Status.Sync.Status })
	oneOf("health", c.Health, func(app *timeline.App) string { return app.Status.Health.Status })
	oneOf("operation", c.Operation, func(app *timeline.App) string { return app.Phase() })
	if c.Condition != "" {
		add("condition", c.Condition, true, func(v *view) (string, bool) {
			var types []string
			for _, condition := range v.app.Status.Conditions {
				types = append(types, condition.Type)
			}
			return strings.Join(types, " and "), slices.Contains(types, c.Condition)
		})
	}
	if c.Message != nil {
		add("message", "matching /"+c.Message.String()+"/", true, func(v *view) (string, bool) {
			return strconv.Quote(v.app.Messages()), c.Message.MatchString(v.app.Messages())
		})
	}
	count("new operations", c.NewOperations, func(v *view) int { return v.app.Operations - v.operationsBefore })
	count("new history ids", c.NewHistory, func(v *view) int { return v.app.LastHistoryID() - v.historyBefore })
	return probes
}
