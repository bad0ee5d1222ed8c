package repo

import (
	"fmt"
	"path"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// mountPoint keeps the checkout off the root, where ".." would lead back into it.
const mountPoint = "checkout"

// checkoutFS shows Kustomize one checkout and nothing else. What it does not override acts on empty memory.
type checkoutFS struct {
	filesys.FileSystem
	checkout *Checkout
	edited   map[string][]byte
}

func newCheckoutFS(checkout *Checkout, edited map[string][]byte) checkoutFS {
	return checkoutFS{filesys.MakeFsInMemory(), checkout, edited}
}

// inner returns ".." for a path outside, which the checkout refuses.
func (checkoutFS) inner(name string) string {
	if rest, ok := strings.CutPrefix(path.Clean(name)+"/", "/"+mountPoint+"/"); ok {
		return path.Clean(rest)
	}
	return ".."
}

func (f checkoutFS) IsDir(name string) bool { return f.checkout.isDir(f.inner(name)) }

func (f checkoutFS) Exists(name string) bool {
	_, edited := f.edited[f.inner(name)]
	return edited || f.checkout.exists(f.inner(name))
}

func (f checkoutFS) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	name = path.Clean(name)
	switch {
	case f.IsDir(name):
		return filesys.ConfirmedDir(name), "", nil
	case f.Exists(name):
		return filesys.ConfirmedDir(path.Dir(name)), path.Base(name), nil
	}
	return "", "", fmt.Errorf("%s is not in the checkout", name)
}

func (f checkoutFS) ReadFile(name string) ([]byte, error) {
	if data, edited := f.edited[f.inner(name)]; edited {
		return data, nil
	}
	if isKustomization(name) && f.Exists(name) && kustomizationIn(f.checkout, path.Dir(f.inner(name))) == f.inner(name) {
		return nil, fmt.Errorf("%s was not checked for remote references", name)
	}
	return f.checkout.ReadFile(f.inner(name))
}
