package toolchain

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
)

func TestDamagedProgramIsReplaced(t *testing.T) {
	recordOf := func(program string) string { return filepath.Join(program, "..", "..", recordName) }
	for name, damage := range map[string]func(program string) error{
		"truncated":      func(program string) error { return os.Truncate(program, 4) },
		"deleted":        os.Remove,
		"not executable": func(program string) error { return os.Chmod(program, 0o644) },
		"record garbled": func(program string) error { return os.WriteFile(recordOf(program), []byte("{}"), 0o644) },
		"record missing": func(program string) error { return os.Remove(recordOf(program)) },
		"same size and date": func(program string) error {
			before, err := os.Stat(program)
			if err != nil {
				return err
			}
			return errors.Join(os.WriteFile(program, []byte(script("ARGOCD")), 0o755), os.Chtimes(program, before.ModTime(), before.ModTime()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.publishArgoCD()
			w.Expect(damage(w.expectArgoCD().Path)).To(Succeed())
			w.Expect(w.tools().Cached()).To(ConsistOf(HaveField("Damage", HaveOccurred())))

			w.expectArgoCD()
			w.Expect(w.tools().Cached()).To(ConsistOf(Cached{Name: "argocd", Version: "3.4.3", Source: "upstream", Bytes: int64(len(script("argocd")))}))
		})
	}
}

func TestCopiedCacheIsCheckedAndKept(t *testing.T) {
	w := newWorld(t)
	w.publishArgoCD()
	w.expectArgoCD()
	downloads := w.requested()

	restored := t.TempDir()
	w.Expect(os.CopyFS(restored, os.DirFS(w.cache))).To(Succeed())
	w.cache = restored
	program := w.expectArgoCD()
	w.Expect(w.requested()).To(Equal(downloads))
	now, err := stampOf(program.Path)
	w.Expect(err).NotTo(HaveOccurred())
	w.Expect(os.ReadFile(filepath.Join(program.Path, "..", "..", recordName))).
		To(ContainSubstring(`"inode":%d,`, now.Inode), "the next look-up need not hash")
}

func TestRunsOnAColdCacheShareOneDownload(t *testing.T) {
	w := newWorld(t)
	w.publishArgoCD()
	const runs = 4
	waiting := make(chan struct{}, runs)
	w.handle(argocdAsset, func(response http.ResponseWriter, request *http.Request) {
		for range runs - 1 {
			select {
			case <-waiting:
			case <-request.Context().Done():
			}
		}
		_, _ = fmt.Fprint(response, script("argocd"))
	})

	programs := make([]Program, runs)
	var group errgroup.Group
	for i := range programs {
		tools := w.tools()
		tools.progress = func(message string) {
			if strings.HasPrefix(message, "waiting for argocd") {
				waiting <- struct{}{}
			}
		}
		group.Go(func() (err error) {
			programs[i], err = tools.ArgoCD(t.Context(), argocd343)
			return err
		})
	}
	w.Expect(group.Wait()).To(Succeed())
	for _, program := range programs {
		w.expectProgram(program, "argocd", "3.4.3")
	}
	w.Expect(w.requested()).To(ConsistOf(argocdFolder+"cli_checksums.txt", argocdAsset))
}

func TestWhatAKilledRunLeftIsSwept(t *testing.T) {
	w := newWorld(t)
	w.publishArgoCD()
	left := filepath.Join(w.tools().entriesDir(), "argocd-3.4.3"+partialSuffix, "bin", "half")
	w.Expect(writeFile(left, strings.NewReader("half"))).To(Succeed())
	w.Expect(w.tools().Cached()).To(BeEmpty())

	w.Expect(os.ReadDir(filepath.Dir(w.expectArgoCD().Path))).To(HaveLen(1))
	w.Expect(left).NotTo(BeAnExistingFile())
}

func TestEmptyCacheSparesLiveRunsAndOtherFiles(t *testing.T) {
	w := newWorld(t)
	w.Expect(w.tools().EmptyCache()).To(Succeed())
	w.publishArgoCD()
	run := w.tools()
	program, err := run.ArgoCD(t.Context(), argocd343)
	w.Expect(err).NotTo(HaveOccurred())
	foreign := filepath.Join(w.cache, "programs", "mine")
	w.Expect(writeFile(foreign, strings.NewReader("mine"))).To(Succeed())

	w.Expect(w.tools().EmptyCache()).To(MatchError(ContainSubstring("a run is using the cache")))
	w.Expect(program.Path).To(BeAnExistingFile())

	w.Expect(run.inUse.Close()).To(Succeed())
	w.Expect(w.tools().EmptyCache()).To(Succeed())
	w.Expect(run.entriesDir()).NotTo(BeADirectory())
	w.Expect(foreign).To(BeAnExistingFile())
}

func TestUnusableCacheNamesTheCure(t *testing.T) {
	w := newWorld(t)
	w.cache = w.install("a-file", "")
	_, err := w.tools().ArgoCD(t.Context(), argocd343)
	w.Expect(err).To(MatchError(ContainSubstring("set " + CacheVariable)))
	w.Expect(w.tools().CheckCache()).To(MatchError(ContainSubstring("set " + CacheVariable)))
}
