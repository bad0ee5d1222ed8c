// Package exit ties errors to the command line's exit codes.
package exit

import (
	"errors"
	"fmt"
)

// Code is an exit code.
type Code int

// The exit codes.
const (
	OK          Code = 0
	Unexpected  Code = 1
	Usage       Code = 2
	Harness     Code = 125
	Interrupted Code = 130
)

type codedError struct {
	code Code
	err  error
}

func (e codedError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

func (e codedError) Unwrap() error { return e.err }

// With gives err an exit code. It returns nil for a nil error.
func With(code Code, err error) error {
	if err == nil {
		return nil
	}
	return codedError{code, err}
}

// Usagef returns an error for bad usage or input.
func Usagef(format string, args ...any) error {
	return codedError{Usage, fmt.Errorf(format, args...)}
}

// Silently returns an error with no text, for a command that has said all already. It is nil for OK.
func Silently(code Code) error {
	if code == OK {
		return nil
	}
	return codedError{code: code}
}

// CodeOf returns the code of err. An error without one is the harness's own failure.
func CodeOf(err error) Code {
	if err == nil {
		return OK
	}
	if coded, ok := errors.AsType[codedError](err); ok {
		return coded.code
	}
	return Harness
}
