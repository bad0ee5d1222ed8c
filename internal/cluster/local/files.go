package local

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	tailLines = 20
	tailBytes = 8 << 10
)

// logDir is a folder with one log a program.
type logDir string

func (d logDir) path(name string) string { return filepath.Join(string(d), name+".log") }

// open appends, so a log keeps what ran before a restart.
func (d logDir) open(name string) (*os.File, error) {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(d.path(name), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
}

// tail gives the end of a log, under a heading.
func (d logDir) tail(name string) string {
	end, err := readEnd(d.path(name))
	if err != nil {
		return fmt.Sprintf("its log cannot be read: %v", err)
	}
	if end = strings.TrimSpace(end); end == "" {
		return "its log is empty"
	}
	lines := strings.Split(end, "\n")
	return "its log ends:\n" + strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}

func readEnd(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	end, err := readPart(path, max(0, info.Size()-tailBytes), tailBytes)
	return strings.ToValidUTF8(string(end), ""), err
}

func readPart(path string, offset, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.NewSectionReader(file, offset, limit))
}

func (d logDir) copyTo(dir string) error { return os.CopyFS(dir, os.DirFS(string(d))) }

// writeFiles writes private files, by path, and makes scripts executable.
func writeFiles(files map[string]string) error {
	for path, content := range files {
		mode := fs.FileMode(0o600)
		if strings.HasPrefix(content, "#!") {
			mode = 0o700
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), mode); err != nil {
			return err
		}
	}
	return nil
}

func hasRoom(dir string, bytes uint64) bool {
	var stat syscall.Statfs_t
	return syscall.Statfs(dir, &stat) == nil && stat.Bavail >= bytes/uint64(max(stat.Bsize, 1))
}
