package bisect

import (
	"errors"
	"math/bits"
	"testing"

	. "github.com/onsi/gomega"
)

func TestEveryChangeIsFoundInALogarithmicNumberOfRuns(t *testing.T) {
	for length := 2; length <= 130; length++ {
		for change := 1; change < length; change++ {
			fails := make([]bool, length)
			for i := change; i < length; i++ {
				fails[i] = true
			}
			runs := 0
			found, err := Search(fails, func(items []bool) ([]bool, error) {
				runs += len(items)
				return items, nil
			})
			if most := 2 + bits.Len(uint(length-2)); found != change || err != nil || runs > most {
				t.Fatalf("the change at %d of %d was found at %d in %d runs, of %d allowed: %v", change, length, found, runs, most, err)
			}
		}
	}
}

func itself(items []rune) ([]rune, error) { return items, nil }

func TestWhatIsFoundIsAChangeEvenAmongSeveral(t *testing.T) {
	for _, outcomes := range []string{"abab", "aabbaab", "abbbbc", "acbbbb"} {
		found, err := Search([]rune(outcomes), itself)
		NewWithT(t).Expect(outcomes[found], err).NotTo(Equal(outcomes[found-1]))
	}
}

func TestEndsThatAgreeAreToldSo(t *testing.T) {
	NewWithT(t).Expect(Search([]rune("aba"), itself)).Error().To(MatchError(ErrEndsAgree))
}

func TestARunWithoutAnOutcomeEndsTheSearch(t *testing.T) {
	broken := errors.New("no cluster")
	_, err := Search([]rune("a?b"), func(items []rune) ([]rune, error) {
		if items[0] == '?' {
			return nil, broken
		}
		return items, nil
	})
	NewWithT(t).Expect(err).To(MatchError(broken))
}
