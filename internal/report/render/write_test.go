package render

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func earlierReport(t *testing.T) (dir string, files map[string]string) {
	t.Helper()
	dir = t.TempDir()
	NewWithT(t).Expect(WriteAll(dir, everyStatus())).To(Succeed())
	return dir, filesIn(t, dir)
}

func TestWriteAllReplacesAnEarlierReportAndNothingElse(t *testing.T) {
	g := NewWithT(t)
	dir, _ := earlierReport(t)
	g.Expect(os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o600)).To(Succeed())
	r := run(passed("a", "3.4.3"))
	g.Expect(Prepare(dir)).To(Succeed())
	g.Expect(WriteAll(dir, r)).To(Succeed())
	g.Expect(report.Load(dir)).To(Equal(r))
	g.Expect(filesIn(t, dir)).To(And(HaveLen(5), HaveKey("junit.xml"), HaveKey("report.md"), HaveKey(HTMLFile), HaveKeyWithValue("notes.txt", "mine")))
}

// withRoomFor lets no file grow past a size, as a full disk would.
func withRoomFor(t *testing.T, bytes uint64, write func() error) error {
	t.Helper()
	g := NewWithT(t)
	var before syscall.Rlimit
	g.Expect(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before)).To(Succeed())
	g.Expect(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: bytes, Max: before.Max})).To(Succeed())
	defer func() { g.Expect(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before)).To(Succeed()) }()
	return write()
}

func TestAFullFolderLeavesTheEarlierReportWhole(t *testing.T) {
	g := NewWithT(t)
	const room = 1 << 20
	dir, before := earlierReport(t)
	// Only report.json holds the digest, so the folder fills after the other files have been written.
	large := run(with(passed("a", "3.4.3"), func(r *report.Result) { r.Digest = strings.Repeat("x", room) }))
	err := withRoomFor(t, room, func() error { return WriteAll(dir, large) })
	g.Expect(err).To(MatchError("cannot write the report to " + dir + ": file too large; free some space, or name another folder with --out"))
	g.Expect(exit.CodeOf(err)).To(Equal(exit.Harness))

	err = withRoomFor(t, room, func() error { return WriteFile(filepath.Join(dir, "report.md"), make([]byte, room+1)) })
	g.Expect(err).To(MatchError(ContainSubstring("report.md: file too large")))
	g.Expect(filesIn(t, dir)).To(Equal(before))
}

func TestAFolderThatCannotBeWrittenIsRefusedBeforeARun(t *testing.T) {
	dir, before := earlierReport(t)
	NewWithT(t).Expect(os.Remove(filepath.Join(dir, HTMLFile))).To(Succeed())
	NewWithT(t).Expect(os.Mkdir(filepath.Join(dir, HTMLFile), 0o700)).To(Succeed())
	delete(before, HTMLFile)
	for want, out := range map[string]string{
		"not a directory":               filepath.Join(dir, "junit.xml", "below"),
		"report.html there is a folder": dir,
		"name is empty":                 "",
	} {
		g := NewWithT(t)
		g.Expect(Prepare(out)).To(And(MatchError(inOrder(want, "--out")), WithTransform(exit.CodeOf, Equal(exit.Usage))))
		g.Expect(WriteAll(out, run())).To(MatchError(ContainSubstring(want)))
		g.Expect(filesIn(t, dir)).To(Equal(before))
	}
}
