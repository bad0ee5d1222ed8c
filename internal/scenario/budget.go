package scenario

import "fmt"

// The limits on the sum of a scenario's commits. Steps times variants would otherwise multiply those on one `from`.
const (
	maxCommittedFiles = 1_000_000
	maxCommittedBytes = 4 << 30
)

// budget counts the whole repository once for each commit of each case.
type budget struct{ files, bytes int64 }

func (b *budget) charge(committed tree) error {
	for _, file := range committed {
		b.files++
		b.bytes += int64(len(file.Data))
	}
	if b.spent() {
		return fmt.Errorf("the commits of all variants hold more than %d files or %d GiB together; split the scenario",
			maxCommittedFiles, maxCommittedBytes>>30)
	}
	return nil
}

func (b *budget) spent() bool { return b.files > maxCommittedFiles || b.bytes > maxCommittedBytes }
