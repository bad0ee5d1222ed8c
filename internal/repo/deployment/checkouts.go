package deployment

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// maxCommitSize bounds how much of a checkout is in memory at once.
const maxCommitSize = 32 << 20

// checkoutCopy is a checkout as the harness serves it.
type checkoutCopy struct {
	*gitserver.Repo
	// asWritten is the commit before remote charts were added, whose folders a generator must not find.
	asWritten string
}

func (d *Deployment) copyCheckouts(ctx context.Context) (err error) {
	d.copies = map[*repo.Checkout]*checkoutCopy{}
	for i, checkout := range d.repository.Checkouts {
		if i > 0 && checkout.OnlyCharts() {
			continue
		}
		if d.copies[checkout], err = d.serveCheckout(ctx, checkout); err != nil {
			return err
		}
	}
	if d.empty, err = d.Cluster.Git.Create(d.Cluster.UniqueName("empty")); err != nil {
		return err
	}
	_, err = d.empty.Commit(ctx, "Hold no manifest", map[string]gitserver.File{"README": {}})
	return err
}

// serveCheckout commits a checkout, as it lies on disk, to a new repository, and then the remote charts that it depends on.
func (d *Deployment) serveCheckout(ctx context.Context, checkout *repo.Checkout) (*checkoutCopy, error) {
	served, err := d.Cluster.Git.Create(d.Cluster.UniqueName("checkout"))
	if err != nil {
		return nil, err
	}
	files, size := map[string]gitserver.File{}, 0
	commit := func() error {
		_, err := served.Change(ctx, "Copy the checkout", files)
		files, size = map[string]gitserver.File{}, 0
		return err
	}
	err = fs.WalkDir(checkout.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			// The repository's own problems name it.
			return nil
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir() || entry.Name() == ".git":
			return ctx.Err()
		}
		file, err := readEntry(checkout, name, entry)
		if err != nil {
			d.locked(func() {
				d.warn("%s is not in the copy that Argo CD read: %v", repo.Position{Checkout: checkout, Path: name}, err)
			})
			return nil
		}
		files[name], size = file, size+len(file.Data)
		if size > maxCommitSize {
			return commit()
		}
		return nil
	})
	if err == nil {
		err = commit()
	}
	copied := &checkoutCopy{served, served.Head()}
	for name, data := range checkout.Supplied {
		files[name] = gitserver.File{Data: data}
	}
	if err == nil && len(files) > 0 {
		err = commit()
	}
	if err != nil {
		return nil, fmt.Errorf("copy %s: %w", checkout.Dir, err)
	}
	return copied, nil
}

func readEntry(checkout *repo.Checkout, name string, entry fs.DirEntry) (gitserver.File, error) {
	// This fails for a link that leads outside, over which Argo CD would refuse the whole repository.
	info, err := fs.Stat(checkout.FS(), name)
	if err != nil {
		return gitserver.File{}, errors.New("it leads nowhere inside the checkout")
	}
	if entry.Type() == fs.ModeSymlink {
		target, err := fs.ReadLink(checkout.FS(), name)
		return gitserver.File{Data: []byte(target), Symlink: true}, err
	}
	data, err := checkout.ReadFile(name)
	return gitserver.File{Data: data, Executable: info.Mode()&0o100 != 0}, err
}
