package yamlfile

import (
	"fmt"
	"strings"
)

const maxListedChoices = 20

// Suggest tells what to write in place of a word that is none of the choices.
func Suggest(word string, choices []string) string {
	nearest, least := "", min(3, len(word)/2+1)
	for _, choice := range choices {
		if len(word) > 2*len(choice) {
			continue
		}
		if distance := editDistance(strings.ToLower(word), strings.ToLower(choice)); distance < least {
			nearest, least = choice, distance
		}
	}
	switch {
	case nearest != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	case len(choices) == 0:
		return "remove it"
	case len(choices) > maxListedChoices:
		return "use one of " + strings.Join(choices[:maxListedChoices], ", ") + ", …"
	default:
		return "use one of " + strings.Join(choices, ", ")
	}
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			substituted := diagonal
			if a[i] != b[j] {
				substituted++
			}
			diagonal = row[j+1]
			row[j+1] = min(substituted, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
