package local

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"
)

const loopback = "127.0.0.1"

// port is a TCP port reserved for a child to listen on.
type port int

func (p port) String() string { return strconv.Itoa(int(p)) }

func (p port) address() string { return net.JoinHostPort(loopback, p.String()) }

func (p port) accepts(ctx context.Context) error {
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", p.address())
	if err != nil {
		return err
	}
	return connection.Close()
}

// reservations holds sockets that are bound but never listen. Linux gives such a port to nobody who asks for any free
// one, yet lets a server that names it and sets SO_REUSEADDR listen there. So parallel runs cannot race for a port.
type reservations struct{ sockets []int }

func (r *reservations) reserve(ports ...*port) error {
	for _, p := range ports {
		var err error
		if *p, err = r.bind(); err != nil {
			return fmt.Errorf("reserve a port: %w", err)
		}
	}
	return nil
}

func (r *reservations) bind() (port, error) {
	socket, err := syscall.Socket(syscall.AF_INET, socketType, 0)
	if err != nil {
		return 0, err
	}
	r.sockets = append(r.sockets, socket)
	if err := syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1); err != nil {
		return 0, err
	}
	// The port is reserved on every address, because the application controller's metrics port will need them all.
	if err := syscall.Bind(socket, &syscall.SockaddrInet4{}); err != nil {
		return 0, err
	}
	name, err := syscall.Getsockname(socket)
	if bound, ok := name.(*syscall.SockaddrInet4); ok {
		return port(bound.Port), nil
	}
	return 0, errors.Join(err, errors.New("the socket has no IPv4 address"))
}

func (r *reservations) release() {
	for _, socket := range r.sockets {
		_ = syscall.Close(socket)
	}
	r.sockets = nil
}
