// Package commandline uses the real binary as a user would, from a folder outside the repository.
package commandline
