package local

import (
	"fmt"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

const socketType = syscall.SOCK_STREAM | syscall.SOCK_CLOEXEC

// confineToLoopback ties a child's listening sockets to the loopback device, for a program that has no flag for its address.
// It does nothing before Linux 5.7, or where a sandbox forbids it.
func confineToLoopback(pid int) {
	child, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return
	}
	defer func() { _ = unix.Close(child) }()
	descriptors, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	for _, descriptor := range descriptors {
		number, _ := strconv.Atoi(descriptor.Name())
		socket, err := unix.PidfdGetfd(child, number, 0)
		if err != nil {
			continue
		}
		if listening, _ := unix.GetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_ACCEPTCONN); listening == 1 {
			_ = unix.BindToDevice(socket, "lo")
		}
		_ = unix.Close(socket)
	}
}
