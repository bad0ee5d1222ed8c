package jq

import (
	"testing"

	"github.com/onsi/gomega"
)

func TestAnErrorQuotesNothingOfASecret(t *testing.T) {
	secret := map[string]any{"kind": "Secret", "data": map[string]any{"a": "aHVudGVyMg=="}}
	for source, want := range map[string]string{
		".data.a.x = 1":                       "expected an object but got: string",
		".data.a | @base64d | .[1:] | error":  "it failed on the Secret",
		".data.a | ascii_downcase | tonumber": "tonumber cannot be applied",
	} {
		expression, err := Compile(source)
		gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
		gomega.NewWithT(t).Expect(expression.Run(secret)).Error().To(gomega.MatchError(gomega.HaveSuffix(want)))
	}
}

func TestAnInterruptEndsTheWait(t *testing.T) {
	g := gomega.NewWithT(t)
	endless, err := Compile("last(repeat(1))")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	Interrupt()
	defer interrupted.Store(false)
	g.Expect(endless.Run(nil)).Error().To(gomega.MatchError(gomega.ContainSubstring("interrupted")))
}
