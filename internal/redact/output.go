package redact

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Object returns a copy of a Kubernetes object without its secrets, which a cluster still accepts.
func Object(object map[string]any) map[string]any {
	Learn(object)
	return hideIn(object, standIn).(map[string]any)
}

// Shown returns a copy of a Kubernetes object without its secrets, for people to read.
func Shown(object map[string]any) map[string]any {
	Learn(object)
	return hideIn(object, func(string, string) string { return Hidden }).(map[string]any)
}

func standIn(field, key string) string {
	value := Hidden
	if strings.HasPrefix(key, ".docker") {
		// The API server takes only JSON here.
		value = "{}"
	}
	if field == "data" {
		return base64.StdEncoding.EncodeToString([]byte(value))
	}
	return value
}

func hideIn(data any, secretValue func(field, key string) string) any {
	switch data := data.(type) {
	case string:
		return Text(data)
	case []any:
		return lists.Map(data, func(item any) any { return hideIn(item, secretValue) })
	case map[string]any:
		fields := make(map[string]any, len(data))
		for field, value := range data {
			fields[field] = hideIn(value, secretValue)
			if field == "value" && holdsPassword(data, field) {
				fields[field] = Hidden
			}
			if values, ok := fields[field].(map[string]any); ok && isSecret(data) && (field == "data" || field == "stringData") {
				for key := range values {
					values[key] = secretValue(field, key)
				}
			}
		}
		if isSecret(data) {
			unstructured.RemoveNestedField(fields, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
		}
		return fields
	}
	return data
}

// Fields passes every string that a pointer leads to through Text, in place. It leaves the fields of the given names,
// and strings of a named type, which hold the program's own words.
func Fields(pointer any, except ...string) { hideFields(reflect.ValueOf(pointer), except) }

func hideFields(value reflect.Value, except []string) {
	switch value.Kind() {
	case reflect.Pointer:
		hideFields(value.Elem(), except)
	case reflect.Slice:
		for i := range value.Len() {
			hideFields(value.Index(i), except)
		}
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() && !slices.Contains(except, field.Name) {
				hideFields(inner, except)
			}
		}
	case reflect.String:
		if safe := Text(value.String()); safe != value.String() && value.Type() == reflect.TypeFor[string]() {
			value.SetString(safe)
		}
	}
}

// Error returns an error whose message is safe to show, with err in its chain.
func Error(err error) error {
	if err == nil || Text(err.Error()) == err.Error() {
		return err
	}
	return safeError{err}
}

type safeError struct{ error }

func (e safeError) Error() string { return Text(e.error.Error()) }
func (e safeError) Unwrap() error { return e.error }

// Writer passes each write through Text, so a write must not end inside a value.
type Writer struct{ To io.Writer }

func (w Writer) Write(data []byte) (int, error) {
	if _, err := io.WriteString(w.To, Text(string(data))); err != nil {
		return 0, err
	}
	return len(data), nil
}

// SaveLogs lets save write into a private folder, and copies what it wrote into dir without the secrets.
// It copies them even if save fails halfway.
func SaveLogs(ctx context.Context, dir string, save func(ctx context.Context, dir string) error) error {
	private, err := os.MkdirTemp("", "argocd-conformance-logs-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(private) }()
	unsaved := save(ctx, private)
	return errors.Join(unsaved, fs.WalkDir(os.DirFS(private), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return errors.Join(err, os.MkdirAll(filepath.Join(dir, name), 0o777))
		}
		log, err := os.ReadFile(filepath.Join(private, name))
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), []byte(Text(string(log))), 0o666)
	}))
}
