package rehearse

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// conclude fills in the result of an app from its history, and returns the symptoms behind its findings.
func conclude(result *report.Result, app deployment.App, h history) map[report.Origin][]symptom {
	var sorted map[report.Origin][]symptom
	if app.LeftOut == "" && h.upgraded != nil && (h.baseline == nil || h.control == nil) {
		sorted = map[report.Origin][]symptom{report.Brought: {{kind: added}}}
	} else if reason := whyNotRehearsed(app, h, result.From); reason != "" {
		app.Skip(result, reason)
		if app.LeftOut == "" && app.Source != nil && app.Source.Failure != nil && app.Source.Failure.Cause == repo.Broken {
			const summary = "It does not render."
			cause := redact.Message(app.Source.Failure.Message)
			result.Findings = []report.Finding{{Kind: string(unknown), Origin: report.Existing, Message: summary + " " + cause, Summary: summary, Detail: cause}}
		}
		return nil
	} else if doubt := h.doubt(); doubt != "" {
		result.Outcome, result.Message = report.Error, redact.Message(doubt)
		return nil
	} else {
		sorted = h.judge()
	}
	if len(sorted) == 0 && len(h.control.objects) == 0 {
		app.Skip(result, "it renders no object; check its path and its values")
		return nil
	}
	result.Findings, result.Diff = h.findings(sorted, result.From, result.ArgoCD), h.upgraded.diff
	switch {
	case len(sorted[report.Brought]) > 0:
		result.Outcome, result.Verdict = report.Fail, report.UnexpectedFailure
	case len(sorted[report.Existing]) > 0:
		result.Outcome, result.Verdict = report.Fail, report.KnownFailure
	default:
		result.Outcome, result.Verdict = report.Pass, report.OK
	}
	if len(result.Findings) > 0 && result.Findings[0].Origin != report.Assumed {
		result.Message = result.Findings[0].Message
	}
	return sorted
}

func whyNotRehearsed(app deployment.App, h history, from string) string {
	switch {
	case app.LeftOut != "":
		return app.LeftOut
	case !h.ranThroughout():
		return "it did not run throughout"
	case h.control.deployed():
		return ""
	case !h.control.unknown():
		return "none of it could be deployed under " + from + ": " + cmp.Or(h.baseline.Stalled, h.control.trouble, "it was never synced")
	case h.upgraded.unknown() && app.Source != nil && app.Source.Failure != nil && app.Source.Failure.Cause == repo.Doubtful:
		return app.Source.Failure.Message
	case h.upgraded.unknown() && strings.Contains(h.control.Application.Messages(), "offline, so no remote host"):
		return "it needs something remote; run without --offline, or give its charts with --repo URL=FOLDER: " + h.control.trouble
	case h.upgraded.unknown() && asksForLogin(h.control.trouble):
		return "neither release can fetch it: " + h.control.trouble + "; give its login with --credentials FILE, or a checkout with --repo URL=PATH"
	case h.upgraded.unknown():
		return "neither release can render or compare it: " + h.control.trouble
	}
	return ""
}

var asksForLogin = regexp.MustCompile(`(?i)authentication required|authorization failed|unauthorized|repository not found|ssh[: _]`).MatchString

// doubt says which proof is missing for a verdict.
func (h history) doubt() string {
	if unproved := cmp.Or(h.baseline.unproved, h.control.unproved, h.upgraded.unproved); unproved != "" {
		return unproved
	}
	if h.prunableBefore == nil && !h.control.unknown() || h.prunableAfter == nil && !h.upgraded.unknown() {
		return "Argo CD did not compare it with an empty source, so what it would prune is not known"
	}
	return ""
}
