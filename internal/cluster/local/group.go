package local

import (
	"os/exec"
	"sync"
	"syscall"
)

// processGroup holds a child and all that it starts, out of reach of the terminal's Ctrl-C.
// Its leader is a shell that kills the group when its input ends, which happens however the harness dies.
// The kernel's death signal alone would miss git, Helm, and the program behind a wrapper that does not exec.
type processGroup struct {
	leader *exec.Cmd
	once   sync.Once
}

func newProcessGroup() (*processGroup, error) {
	leader := &exec.Cmd{
		Path: "/bin/sh", Args: []string{"sh", "-c", "read -r line; kill -KILL 0"}, Env: []string{}, Dir: "/",
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	// The command keeps the pipe open until Wait.
	if _, err := leader.StdinPipe(); err != nil {
		return nil, err
	}
	return &processGroup{leader: leader}, leader.Start()
}

func (g *processGroup) id() int { return g.leader.Process.Pid }

// end signals only once, and before the leader is reaped, so never a later group with the same id.
func (g *processGroup) end() {
	g.once.Do(func() {
		_ = syscall.Kill(-g.id(), syscall.SIGKILL)
		_ = g.leader.Wait()
	})
}
