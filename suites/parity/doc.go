// Package parity shows that the local backend and kind agree on every variant. Its tests need the build tag kind.
package parity
