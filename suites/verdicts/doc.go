// Package verdicts plays true and false claims against a real Argo CD, and requires the right result of each.
package verdicts
