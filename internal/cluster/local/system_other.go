//go:build !linux

package local

import "syscall"

// These let the package compile where Supported refuses to run it.

const socketType = syscall.SOCK_STREAM

func confineToLoopback(int) {}
