//go:build !linux

package toolchain

import "syscall"

// InGroup puts a child in a process group, or in a new one for 0.
func InGroup(group int) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true, Pgid: group} }
