package local

import "syscall"

const socketType = syscall.SOCK_STREAM | syscall.SOCK_CLOEXEC

// childAttributes shields a child from the terminal's Ctrl-C, and has the kernel kill it when its parent thread ends.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
