package report

import (
	"fmt"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

// The limits on a saved report. Size alone would not bound memory: "{}," is three bytes, and a Result is hundreds.
const (
	maxBytes   = 128 << 20
	maxDepth   = 64
	maxValues  = 4_000_000
	maxEntries = 100_000
	// maxCells bounds the matrix, which has a cell for every variant in every column, with a result or not.
	maxCells = 250_000
)

// checkLimits measures JSON without decoding it. Syntax errors are left to the decoder.
func checkLimits(data []byte) error {
	const topLevelList = 2
	var depth, values, entries int
	inString := false
	for i := 0; i < len(data); i++ {
		switch char := data[i]; {
		case inString && char == '\\':
			i++
		case char == '"':
			inString = !inString
		case inString:
		case char == '{' || char == '[':
			depth++
			values++
			if depth == topLevelList {
				entries = 1
			}
		case char == '}' || char == ']':
			depth--
		case char == ',':
			values++
			if depth == topLevelList {
				entries++
			}
		}
		switch {
		case depth > maxDepth:
			return fmt.Errorf("line %d: nested deeper than the limit of %d levels", lineAt(data, int64(i)), maxDepth)
		case values > maxValues:
			return fmt.Errorf("holds more than the limit of %d values", maxValues)
		case entries > maxEntries:
			return fmt.Errorf("holds more than the limit of %d results, or entries of another top-level list", maxEntries)
		}
	}
	return nil
}

func checkMatrix(results []Result, features int) error {
	// Upgrades from different releases may each need a row.
	rows, columns := map[[2]string]bool{}, map[Column]bool{}
	// A variant has a row under each of its features too.
	named := map[[3]string]bool{}
	for _, result := range results {
		for _, name := range result.Features {
			named[[3]string{result.Scenario, result.From, name}] = true
		}
		rows[[2]string{result.Scenario, result.From}], columns[result.Column()] = true, true
	}
	if height := max(len(rows), len(named), features); height*len(columns) > maxCells {
		return exit.Usagef("the matrix would have %d rows and %d columns, more than the limit of %d cells: merge fewer releases or scenarios at a time",
			height, len(columns), maxCells)
	}
	return nil
}
