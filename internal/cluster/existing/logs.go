package existing

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func (v *visit) logDir() string { return filepath.Join(v.workspace.Dir, "logs") }

// followLogs reads along, since a busy installation's logs are rotated long before the run ends.
func (v *visit) followLogs() error {
	if err := os.Mkdir(v.logDir(), 0o700); err != nil {
		return err
	}
	for _, component := range []string{controller, repoServer, setController} {
		for _, pod := range v.host.podsOf(component) {
			file, err := os.Create(filepath.Join(v.logDir(), pod.Name+".log"))
			if err != nil {
				return err
			}
			go func() {
				err := v.copyOwnLines(file, pod.Name, mainContainer(pod, component).Name)
				fmt.Fprintln(file, "# the log could be read no further:", cmp.Or(err, io.EOF))
				_ = file.Close()
			}()
		}
	}
	return nil
}

func (v *visit) copyOwnLines(to io.Writer, pod, container string) error {
	log, err := v.Kube.Typed.CoreV1().Pods(v.Namespace).GetLogs(pod, &corev1.PodLogOptions{Container: container, Follow: true, TailLines: new(int64(0))}).Stream(v.Open())
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	const longestLine = 16 << 20
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		if v.isOwnLine(lines.Text()) {
			fmt.Fprintln(to, lines.Text())
		}
	}
	return lines.Err()
}

var nameInText = regexp.MustCompile(`[a-z0-9]([a-z0-9.-]*[a-z0-9])?`)

// isOwnLine is true of one that names this run, and no other tenant's app.
func (v *visit) isOwnLine(line string) bool {
	// An app that is called like the namespace is named in every line, which gives nothing away.
	return strings.Contains(line, v.name) && !slices.ContainsFunc(nameInText.FindAllString(line, -1), func(word string) bool {
		return word != v.Namespace && slices.Contains(v.host.Taken["Application"], word)
	})
}
