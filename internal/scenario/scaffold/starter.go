// Package scaffold writes new scenario files.
package scaffold

import (
	"bytes"
	_ "embed"
	"strconv"
)

//go:embed starter.yaml
var starter []byte

// Starter returns a commented scenario that passes.
func Starter(name string) []byte {
	return bytes.Replace(starter, []byte("name: NAME"), []byte("name: "+strconv.Quote(name)), 1)
}
