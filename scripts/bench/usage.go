package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/procfs"
)

const sampleEvery = 250 * time.Millisecond

// usage is what a command and all of its descendants took.
type usage struct {
	wall time.Duration
	// withCluster runs from the first start of Argo CD to the last result.
	withCluster     time.Duration
	cpu, harnessCPU time.Duration
	// memory is the peak sum of proportional set sizes, and harnessMemory the command's own peak resident size.
	memory, harnessMemory uint64
}

// load is the percentage of all cores' time that the command used.
func (u usage) load() float64 {
	return 100 * u.cpu.Seconds() / u.wall.Seconds() / float64(runtime.NumCPU())
}

// measure gives only times unless it is to sample the processes, which is costly among a node's hundreds.
func measure(ctx context.Context, words []string, sample bool) (usage, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	progress, err := cmd.StderrPipe()
	if err != nil {
		return usage{}, err
	}
	var printed strings.Builder
	cmd.Stdout = &printed
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return usage{}, err
	}
	s := sampler{root: cmd.Process.Pid, serverCPU: map[int]time.Duration{}}
	sampling, stop := context.WithCancel(ctx)
	var sampled sync.WaitGroup
	if sample {
		sampled.Go(func() { s.follow(sampling) })
	}

	var used usage
	var clusterUp time.Time
	var last string
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		last = lines.Text()
		switch {
		case clusterUp.IsZero() && strings.HasPrefix(last, "starting Argo CD"):
			clusterUp = time.Now()
		case !clusterUp.IsZero() && strings.HasPrefix(last, "["):
			used.withCluster = time.Since(clusterUp)
		}
	}
	_ = cmd.Wait()
	used.wall = time.Since(began)
	stop()
	sampled.Wait()
	if code := cmd.ProcessState.ExitCode(); code != 0 {
		return used, fmt.Errorf("%s exited with %d:\n%s%s", strings.Join(words, " "), code, &printed, last)
	}
	used.memory, used.harnessMemory = s.memory, s.rootMemory
	// Whatever the samples missed of the servers counts against the harness.
	used.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	used.harnessCPU = used.cpu
	for _, spent := range s.serverCPU {
		used.harnessCPU -= spent
	}
	return used, nil
}

// sampler follows a process tree. The root's children are servers, except for the git that serves repositories.
type sampler struct {
	root               int
	serverCPU          map[int]time.Duration
	memory, rootMemory uint64
}

func (s *sampler) follow(ctx context.Context) {
	// Reading a large process's memory map is itself costly.
	const memoryEvery = 8
	ticks := time.Tick(sampleEvery)
	for round := 1; ; round++ {
		select {
		case <-ticks:
			s.sample(round%memoryEvery == 0)
		case <-ctx.Done():
			return
		}
	}
}

// sample skips whatever ends while it looks.
func (s *sampler) sample(withMemory bool) {
	const tick = 10 * time.Millisecond
	processes, _ := procfs.AllProcs()
	parents := map[int]int{}
	for _, process := range processes {
		stat, err := process.Stat()
		if err != nil {
			continue
		}
		parents[stat.PID] = stat.PPID
		if stat.PPID == s.root && !strings.HasPrefix(stat.Comm, "git") {
			s.serverCPU[stat.PID] = time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * tick
		}
	}
	if !withMemory {
		return
	}
	var memory uint64
	for _, process := range processes {
		ancestor := process.PID
		for ancestor != s.root && ancestor != 0 {
			ancestor = parents[ancestor]
		}
		if ancestor == 0 {
			continue
		}
		if sizes, err := process.ProcSMapsRollup(); err == nil {
			memory += sizes.Pss
		}
		if status, err := process.NewStatus(); err == nil && process.PID == s.root {
			s.rootMemory = status.VmHWM
		}
	}
	s.memory = max(s.memory, memory)
}
