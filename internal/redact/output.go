package redact

import (
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Object returns a copy of a Kubernetes object without its secrets. Keys stay, and a Secret's data is still base64.
func Object(object map[string]any) map[string]any {
	Learn(object)
	return hideIn(object).(map[string]any)
}

func hideIn(data any) any {
	switch data := data.(type) {
	case string:
		return Text(data)
	case []any:
		list := make([]any, len(data))
		for i, item := range data {
			list[i] = hideIn(item)
		}
		return list
	case map[string]any:
		fields := make(map[string]any, len(data))
		for key, value := range data {
			switch {
			case data["kind"] == "Secret" && (key == "data" || key == "stringData"):
				fields[key] = hideData(value, key == "data")
			case key == "value" && holdsPassword(data, key):
				fields[key] = Hidden
			default:
				fields[key] = hideIn(value)
			}
		}
		return fields
	}
	return data
}

func hideData(data any, encoded bool) map[string]any {
	values, _ := data.(map[string]any)
	hidden := map[string]any{}
	for key := range values {
		value := Hidden
		if strings.HasPrefix(key, ".docker") {
			// The API server takes only JSON here.
			value = "{}"
		}
		if encoded {
			value = base64.StdEncoding.EncodeToString([]byte(value))
		}
		hidden[key] = value
	}
	return hidden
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
func SaveLogs(dir string, save func(dir string) error) error {
	private, err := os.MkdirTemp("", "argocd-conformance-logs-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(private) }()
	unsaved := save(private)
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
