package podsim

import (
	"fmt"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// The pod annotations that say what its command would do on a real node.
const (
	ExitCodeAnnotation = "argocd-conformance/exit-code"
	RunForAnnotation   = "argocd-conformance/run-for"
)

const (
	briefRun = 200 * time.Millisecond
	// The kubelet restarts a container at once the first time, and then backs off between these bounds.
	firstBackOff   = 10 * time.Second
	longestBackOff = 5 * time.Minute
)

// script is what a pod's containers do each time they start.
type script struct {
	exits    bool
	runFor   time.Duration
	exitCode int32
	restarts bool
}

func scriptOf(pod *corev1.Pod) (script, error) {
	policy := pod.Spec.RestartPolicy
	finishes := policy == corev1.RestartPolicyNever || policy == corev1.RestartPolicyOnFailure
	s := script{exits: finishes, runFor: briefRun}
	if text, set := pod.Annotations[RunForAnnotation]; set {
		runFor, err := time.ParseDuration(text)
		if err != nil || runFor < 0 {
			return script{}, fmt.Errorf("annotation %s is %q; give a duration with a unit, such as 5s", RunForAnnotation, text)
		}
		s.exits, s.runFor = true, runFor
	}
	if text, set := pod.Annotations[ExitCodeAnnotation]; set {
		code, err := strconv.ParseUint(text, 10, 8)
		if err != nil {
			return script{}, fmt.Errorf("annotation %s is %q; give a number from 0 to 255", ExitCodeAnnotation, text)
		}
		s.exits, s.exitCode = true, int32(code)
	}
	s.restarts = !finishes || policy == corev1.RestartPolicyOnFailure && s.exitCode != 0
	return s, nil
}

type stage int

const (
	running stage = iota
	backingOff
	exited
)

// moment is how far a script has got.
type moment struct {
	stage    stage
	restarts int32
	// runStarted is the start of the latest run.
	runStarted time.Time
	// until is the end of this stage, and zero if it has none.
	until time.Time
}

func (s script) at(started, now time.Time) moment {
	if !s.exits {
		return moment{stage: running, runStarted: started}
	}
	var backOff time.Duration
	for restarts := int32(0); ; restarts++ {
		ends := started.Add(s.runFor)
		switch {
		case now.Before(ends):
			return moment{running, restarts, started, ends}
		case !s.restarts:
			return moment{stage: exited, runStarted: started}
		case now.Before(ends.Add(backOff)):
			return moment{backingOff, restarts, started, ends.Add(backOff)}
		}
		started = ends.Add(backOff)
		backOff = min(max(2*backOff, firstBackOff), longestBackOff)
	}
}
