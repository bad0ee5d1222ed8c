package yamlfile

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const maxListedChoices = 20

// Suggest tells what to write in place of a word that is none of the choices.
func Suggest(word string, choices []string) string {
	nearest, least := "", min(3, len(word)/2+1)
	for _, choice := range choices {
		if len(word) > 2*len(choice) {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice)); distance < least {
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
