package jq

import (
	"reflect"
	"strings"

	"github.com/itchyny/gojq"
)

// Fields is Run for a path: a list that is not there is a missing field like any other, which is nil.
func (e *Expression) Fields(input any) ([]any, error) {
	results, err := e.Run(input)
	if err == nil && len(results) > 0 {
		return results, nil
	}
	if err != nil && strings.HasSuffix(err.Error(), "cannot iterate over: null") {
		// jq stops at the first missing list, and would hide the values in later ones.
		var lenient *gojq.Code
		if lenient, err = e.lenient(); err == nil {
			results, err = e.run(lenient, input)
		}
	}
	if err != nil {
		return nil, err
	}
	return append(results, nil), nil
}

// makeIterationOptional turns each [] under a node of a syntax tree into []?.
func makeIterationOptional(node reflect.Value) {
	switch node.Kind() {
	case reflect.Pointer:
		makeIterationOptional(node.Elem())
	case reflect.Slice:
		for i := range node.Len() {
			makeIterationOptional(node.Index(i))
		}
	case reflect.Struct:
		for _, field := range node.Fields() {
			makeIterationOptional(field)
		}
		if term, ok := node.Addr().Interface().(*gojq.Term); ok {
			var suffixes []*gojq.Suffix
			for _, suffix := range term.SuffixList {
				suffixes = append(suffixes, suffix)
				if suffix.Iter {
					suffixes = append(suffixes, &gojq.Suffix{Optional: true})
				}
			}
			term.SuffixList = suffixes
		}
	}
}
