package toolchain

import (
	"context"
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// condaPackage is a package of conda-forge.
type condaPackage struct {
	name string
	// constraints on the version are tried in order.
	constraints []string
	programs    []string
	// needsLibraries is true of programs that load shared libraries from other packages.
	needsLibraries bool
}

// CondaClient returns the path of the conda client that is used, if there is one.
func CondaClient() (path string, found bool) {
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, true
		}
	}
	return "", false
}

// fetchFromConda copies programs out of a throwaway environment, whose files are links into the client's own cache.
func (t *Toolchain) fetchFromConda(ctx context.Context, b bundle, dir string) (string, error) {
	client, found := CondaClient()
	if !found {
		return "", errors.New("no micromamba, mamba or conda is on PATH")
	}
	if b.conda.needsLibraries && runtime.GOOS != "linux" {
		return "", errors.New("its build is used on Linux alone")
	}
	t.progress(fmt.Sprintf("asking conda-forge for %s", b))
	prefix := filepath.Join(dir, "environment")
	if err := t.createEnvironment(ctx, client, b.conda, prefix); err != nil {
		return "", err
	}
	installed, err := readCondaRecord(prefix, b.conda.name)
	if err != nil {
		return "", err
	}
	for _, program := range b.conda.programs {
		name := filepath.Join("bin", program)
		if err := copyWithLibraries(prefix, dir, name); err != nil {
			return "", err
		}
		if err := installed.verify(dir, name); err != nil {
			return "", fmt.Errorf("%w in the client's own cache: run '%s clean --all'", err, filepath.Base(client))
		}
	}
	// This takes the environment off the user's list of them. The files go whether it works or not.
	_ = command(ctx, client, "env", "remove", "--yes", "--prefix", prefix).Run()
	return installed.Version, os.RemoveAll(prefix)
}

func (t *Toolchain) createEnvironment(ctx context.Context, client string, pkg condaPackage, prefix string) error {
	// Clients that share a package cache can trip over each other's half-unpacked packages.
	unlock, err := t.lock(ctx, filepath.Join(t.cacheDir, "conda"), func() {})
	if err != nil {
		return err
	}
	defer unlock()
	for _, constraint := range pkg.constraints {
		args := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
		if !pkg.needsLibraries {
			args = append(args, "--no-deps")
		}
		if _, err = output(command(ctx, client, append(args, pkg.name+constraint)...)); err == nil {
			return nil
		}
		if err := os.RemoveAll(prefix); err != nil {
			return err
		}
	}
	return err
}

// condaRecord is what a client notes about a package that it installed.
type condaRecord struct {
	Name      string `json:"name"`
	Version   string `json:"version"`
	PathsData struct {
		Paths []struct {
			Path   string `json:"_path"`
			SHA256 string `json:"sha256_in_prefix"`
		} `json:"paths"`
	} `json:"paths_data"`
}

func readCondaRecord(prefix, name string) (condaRecord, error) {
	environment := os.DirFS(prefix)
	// Glob fails only on a malformed pattern.
	candidates, _ := fs.Glob(environment, "conda-meta/"+name+"-*.json")
	for _, candidate := range candidates {
		var installed condaRecord
		data, err := fs.ReadFile(environment, candidate)
		if err == nil && json.Unmarshal(data, &installed) == nil && installed.Name == name {
			return installed, nil
		}
	}
	return condaRecord{}, fmt.Errorf("the client succeeded but did not install %s", name)
}

func (r condaRecord) verify(dir, name string) error {
	for _, file := range r.PathsData.Paths {
		if file.Path == name && file.SHA256 != "" {
			return fileRecord{Path: name, SHA256: file.SHA256}.verify(dir)
		}
	}
	return nil
}

// copyWithLibraries copies a file and the environment's libraries that it loads, which it finds in ../lib.
func copyWithLibraries(prefix, dir, name string) error {
	if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
		return nil
	}
	file, err := os.Open(filepath.Join(prefix, name))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if err := writeFile(filepath.Join(dir, name), file); err != nil {
		return err
	}
	// Anything but a dynamically linked ELF file has no libraries.
	var libraries []string
	if binary, err := elf.NewFile(file); err == nil {
		libraries, _ = binary.ImportedLibraries()
	}
	for _, library := range libraries {
		library = filepath.Join("lib", filepath.Base(library))
		if _, err := os.Stat(filepath.Join(prefix, library)); err != nil {
			continue // The system provides it.
		}
		if err := copyWithLibraries(prefix, dir, library); err != nil {
			return err
		}
	}
	return nil
}
