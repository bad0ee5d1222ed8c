//go:build linux

package local_test

import (
	"fmt"
	"os"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"
)

// listener is a listening TCP socket.
type listener struct {
	Port int
	// LoopbackOnly is true if it is bound to a loopback address, or tied to the loopback device.
	LoopbackOnly bool
}

func listenersOf(t *testing.T, pid int) []listener {
	t.Helper()
	process, err := unix.PidfdOpen(pid, 0)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	defer func() { _ = unix.Close(process) }()
	descriptors, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	var found []listener
	for _, descriptor := range descriptors {
		number, _ := strconv.Atoi(descriptor.Name())
		if socket, err := unix.PidfdGetfd(process, number, 0); err == nil {
			found = append(found, describe(socket)...)
			_ = unix.Close(socket)
		}
	}
	return found
}

func describe(socket int) []listener {
	if listening, _ := unix.GetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_ACCEPTCONN); listening != 1 {
		return nil
	}
	device, _ := unix.GetsockoptString(socket, unix.SOL_SOCKET, unix.SO_BINDTODEVICE)
	name, _ := unix.Getsockname(socket)
	switch address := name.(type) {
	case *unix.SockaddrInet4:
		return []listener{{address.Port, address.Addr[0] == 127 || device == "lo"}}
	case *unix.SockaddrInet6:
		return []listener{{address.Port, device == "lo"}}
	default:
		return nil
	}
}
