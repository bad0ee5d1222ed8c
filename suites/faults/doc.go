// Package faults breaks things around the real binary, and requires that no wrong verdict and nothing else is left.
package faults
