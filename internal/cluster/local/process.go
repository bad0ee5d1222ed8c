package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const (
	pollInterval = 15 * time.Millisecond
	// startTimeout is generous, as a busy machine should make a run slow, not fail it.
	startTimeout = 3 * time.Minute
)

// command describes a child process.
type command struct {
	// name is that of the log, and what the program is told it is called.
	name string
	path string
	args []string
	// env is the whole environment.
	env []string
	// ready returns nil once the program serves.
	ready func(context.Context) error
	// whenReady, if set, is then given the process's id.
	whenReady func(pid int)
}

// supervisor runs child processes and reports any that ends unasked.
type supervisor struct {
	dir  string
	logs logDir
	fail func(error)

	mu        sync.Mutex
	processes []*process
}

type process struct {
	*os.Process
	name  string
	group *processGroup
	asked atomic.Bool
	// ended is cancelled once the process is reaped. Its cause says how it ended.
	ended context.Context
}

// run starts a command and waits until it is ready. It stays the supervisor's to stop, whatever the outcome.
func (s *supervisor) run(ctx context.Context, c command) error {
	p, err := s.start(c)
	if err != nil {
		return fmt.Errorf("start %s: %w", c.name, err)
	}
	ctx, cancel := backend.Within(ctx, p.ended)
	defer cancel()
	err = poll(ctx, c.ready)
	if errors.Is(err, errStartTimeout) {
		return fmt.Errorf("%s was %w\n%s", c.name, err, s.logs.tail(c.name))
	}
	if err == nil && c.whenReady != nil {
		c.whenReady(p.Pid)
	}
	return err
}

func (s *supervisor) start(c command) (*process, error) {
	log, err := s.logs.open(c.name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	group, err := newProcessGroup()
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{
		Path: c.path,
		// Kubernetes clients derive their field manager from the first argument.
		Args:        append([]string{filepath.Join(filepath.Dir(c.path), c.name)}, c.args...),
		Env:         append([]string{}, c.env...), // never nil, which would mean the harness's own
		Dir:         s.dir,
		Stdout:      log,
		Stderr:      log,
		SysProcAttr: toolchain.InGroup(group.id()),
	}
	ended, end := context.WithCancelCause(context.Background())
	p := &process{name: c.name, group: group, ended: ended}
	started := make(chan error)
	go func() {
		// The death signal follows the thread that forked, so that thread must last as long as the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if err := cmd.Start(); err != nil {
			group.end()
			end(err)
			started <- err
			return
		}
		p.Process = cmd.Process
		started <- nil
		_ = cmd.Wait()
		group.end()
		cause := fmt.Errorf("%s ended (%s)\n%s", c.name, cmd.ProcessState, s.logs.tail(c.name))
		if !p.asked.Load() {
			s.fail(cause)
		}
		end(cause)
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.processes = append(s.processes, p)
	return p, nil
}

// signal sends a signal to the named process, if it runs.
func (s *supervisor) signal(name string, signal syscall.Signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.processes {
		if p.name == name {
			_ = p.Signal(signal)
		}
	}
}

// kill ends the named process, if it runs.
func (s *supervisor) kill(name string) { s.end(func(p *process) bool { return p.name == name }) }

// stop ends every process.
func (s *supervisor) stop() { s.end(func(*process) bool { return true }) }

// end kills the chosen processes, frozen or not, and waits for them. Nothing that they hold is worth a graceful end.
func (s *supervisor) end(chosen func(*process) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ending := lists.Where(s.processes, chosen)
	// All are marked first, as one may end because another has.
	for _, p := range ending {
		p.asked.Store(true)
	}
	for _, p := range ending {
		p.group.end()
		// The process may have left its group.
		_ = p.Kill()
	}
	for _, p := range ending {
		<-p.ended.Done()
	}
	s.processes = slices.DeleteFunc(s.processes, chosen)
}

var errStartTimeout = errors.New("not ready after " + startTimeout.String())

// poll waits for something that sends no event, such as a port opening.
func poll(ctx context.Context, ready func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errStartTimeout)
	defer cancel()
	began := time.Now()
	for {
		err := ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			if cause := context.Cause(ctx); !errors.Is(cause, errStartTimeout) {
				return cause
			}
			return fmt.Errorf("%w: %w", errStartTimeout, err)
		// The longer it takes, the busier the machine, and the less asking helps.
		case <-time.After(max(pollInterval, time.Since(began)/50)):
		}
	}
}
