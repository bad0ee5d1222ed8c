//go:build linux

package local

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

const wait = time.Minute

func newSupervisor(t *testing.T) (*supervisor, context.Context) {
	alive, fail := context.WithCancelCause(context.Background())
	s := &supervisor{dir: t.TempDir(), logs: logDir(t.TempDir()), fail: fail}
	t.Cleanup(s.stop)
	return s, alive
}

// script is ready once it has written the file "ready".
func script(s *supervisor, body string) command {
	return command{
		name: "script", path: "/bin/sh", args: []string{"-c", body}, env: []string{"PATH=" + os.Getenv("PATH")},
		ready: func(context.Context) error {
			if content, _ := os.ReadFile(filepath.Join(s.dir, "ready")); !strings.HasSuffix(string(content), "\n") {
				return errors.New("not yet")
			}
			return nil
		},
	}
}

// family is a child that starts a grandchild, as a wrapper without exec does.
const family = "sleep 600 & echo $$ $! > ready; wait"

func readPids(g Gomega, dir string) []int {
	content, err := os.ReadFile(filepath.Join(dir, "ready"))
	g.Expect(err).NotTo(HaveOccurred())
	pids := make([]int, 2)
	g.Expect(fmt.Sscan(string(content), &pids[0], &pids[1])).To(Equal(2))
	return pids
}

func isRunning(pid int) bool {
	_, err := os.Readlink("/proc/" + strconv.Itoa(pid) + "/exe")
	return err == nil
}

func TestAFailedStartEndsWithTheLog(t *testing.T) {
	g := NewWithT(t)
	s, alive := newSupervisor(t)
	err := s.run(t.Context(), script(s, "seq 100; exit 3"))
	g.Expect(err).To(MatchError(MatchRegexp(`^script ended \(exit status 3\)\nits log ends:\n81\n(\d+\n)+100$`)))
	g.Expect(context.Cause(alive)).To(Equal(err))
}

func TestAMissingProgramIsNamed(t *testing.T) {
	s, _ := newSupervisor(t)
	NewWithT(t).Expect(s.run(t.Context(), command{name: "etcd", path: "/no/such/etcd"})).To(MatchError(ContainSubstring("/no/such/etcd")))
}

func TestAChildInheritsNoVariable(t *testing.T) {
	t.Setenv("KUBECONFIG", "/the/users/own")
	s, _ := newSupervisor(t)
	child := script(s, `echo "[$KUBECONFIG]"`)
	child.env = nil
	NewWithT(t).Expect(s.run(t.Context(), child)).To(MatchError(HaveSuffix("\n[]")))
}

func TestStopEndsAFrozenFamilyWithoutAFault(t *testing.T) {
	g := NewWithT(t)
	s, alive := newSupervisor(t)
	g.Expect(s.run(t.Context(), script(s, family))).To(Succeed())
	pids := readPids(g, s.dir)
	for _, pid := range pids {
		g.Expect(syscall.Getpgid(pid)).NotTo(Equal(syscall.Getpgrp()), "a terminal's Ctrl-C goes to the harness's group")
		g.Expect(syscall.Kill(pid, syscall.SIGSTOP)).To(Succeed())
	}
	s.stop()
	for _, pid := range pids {
		g.Eventually(isRunning, wait).WithArguments(pid).Should(BeFalse())
	}
	g.Expect(alive.Err()).NotTo(HaveOccurred())
}

// TestNothingOutlivesAKilledHarness runs itself again as that harness.
func TestNothingOutlivesAKilledHarness(t *testing.T) {
	const variable = "HARNESS_DIR"
	g := NewWithT(t)
	if dir := os.Getenv(variable); dir != "" {
		s := &supervisor{dir: dir, logs: logDir(dir), fail: func(error) {}}
		g.Expect(s.run(t.Context(), script(s, family))).To(Succeed())
		fmt.Println("started")
		time.Sleep(wait)
		return
	}
	dir := t.TempDir()
	harness := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	harness.Env = append(os.Environ(), variable+"="+dir)
	output, err := harness.StdoutPipe()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(harness.Start()).To(Succeed())
	g.Expect(bufio.NewReader(output).ReadString('\n')).To(Equal("started\n"))
	pids := readPids(g, dir)
	g.Expect(pids).To(HaveEach(Satisfy(isRunning)))

	g.Expect(harness.Process.Kill()).To(Succeed())
	g.Expect(harness.Wait()).To(MatchError("signal: killed"))
	for _, pid := range pids {
		g.Eventually(isRunning, wait).WithArguments(pid).Should(BeFalse())
	}
}

func TestAReservedPortIsKeptForItsServer(t *testing.T) {
	g := NewWithT(t)
	var held reservations
	defer held.release()
	reserved := map[port]bool{}
	// Of some 28,000 ports, this many drawn freely would all but surely hold one twice.
	const draws = 800
	var p port
	for range draws {
		g.Expect(held.reserve(&p)).To(Succeed())
		reserved[p] = true
	}
	g.Expect(reserved).To(HaveLen(draws))
	for range draws {
		other, err := net.Listen("tcp", port(0).address())
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(reserved[port(other.Addr().(*net.TCPAddr).Port)]).To(BeFalse())
		g.Expect(other.Close()).To(Succeed())
	}

	g.Expect(p.accepts(t.Context())).NotTo(Succeed())
	server, err := net.Listen("tcp", p.address())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(p.accepts(t.Context())).To(Succeed())
	g.Expect(server.Close()).To(Succeed())
}
