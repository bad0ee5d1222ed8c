package toolchain

import "syscall"

// InGroup puts a child in a process group, or in a new one for 0. Linux also kills it when its parent thread ends.
func InGroup(group int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: group, Pdeathsig: syscall.SIGKILL}
}
