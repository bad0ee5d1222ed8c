package gitserver

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// client returns a function that runs a shell script in one folder, with the server's keys in files and the repository's address in $URL.
func client(t *testing.T, repo *Repo) func(url, script string) (string, error) {
	dir, server := t.TempDir(), repo.server
	var keyring strings.Builder
	for _, key := range server.Keyring {
		keyring.WriteString(key)
	}
	for name, text := range map[string]string{"key": string(server.ClientKey), "hosts": server.KnownHosts, "keyring": keyring.String()} {
		NewWithT(t).Expect(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)).To(Succeed())
	}
	return func(url, script string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
		cmd.Dir, cmd.Env = dir, append(server.environment(), "URL="+url, "PATH="+os.Getenv("PATH"), "GNUPGHOME="+dir, "GIT_TERMINAL_PROMPT=0")
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
}

func refused(run func(url, script string) (string, error), url, script string) string {
	output, _ := run(url, script)
	return output
}

func TestSSHWantsTheClientsKeyAndServesOnlyFetches(t *testing.T) {
	g, repo := NewWithT(t), served(t)
	hash, err := repo.Commit(t.Context(), "first", map[string]File{"a": {}})
	g.Expect(err).NotTo(HaveOccurred())
	run := client(t, repo)
	const ssh = `GIT_SSH_COMMAND="ssh -F none -o BatchMode=yes -o IdentitiesOnly=yes -o StrictHostKeyChecking=yes -o UserKnownHostsFile=$PWD/hosts -i $PWD/`

	g.Expect(run(repo.Address(sshRoute), ssh+`key" git clone -q $URL clone; git -C clone rev-parse HEAD`)).To(ContainSubstring(hash))
	g.Expect(refused(run, repo.Address(sshRoute), ssh+`none" git ls-remote $URL`)).To(ContainSubstring("Permission denied"))
	g.Expect(refused(run, repo.Address(untrustedSSHRoute), ssh+`key" git ls-remote $URL`)).To(ContainSubstring("Host key verification failed"))
	g.Expect(refused(run, repo.Address(sshRoute), ssh+`key" git -C clone push origin HEAD:other`)).To(ContainSubstring("only fetching"))
}

func TestGnuPGAcceptsTheSignaturesOfKnownSignersAlone(t *testing.T) {
	g, repo := NewWithT(t), served(t)
	for _, refs := range []Refs{{Branch: DefaultBranch, Signer: "first", Tag: "v1", Annotated: true, TagSigner: "second"}, {Branch: "other", Signer: unknownSigner}} {
		g.Expect(repo.CommitTo(t.Context(), refs, "One\n\nTwo", map[string]File{"a": {}})).Error().NotTo(HaveOccurred())
	}
	run := client(t, repo)

	g.Expect(run(repo.URL, `gpg --no-autostart --import keyring; git clone -q $URL clone; git -C clone verify-commit HEAD`)).To(ContainSubstring(`Good signature from "first`))
	g.Expect(run("", `git -C clone verify-tag v1`)).To(ContainSubstring(`Good signature from "second`))
	g.Expect(refused(run, "", `git -C clone verify-commit origin/other`)).To(ContainSubstring("No public key"))
}

func TestAPushNeedsItsPasswordAndIsToldOf(t *testing.T) {
	g, repo := NewWithT(t), served(t)
	g.Expect(repo.Commit(t.Context(), "first", map[string]File{"a": {}})).Error().NotTo(HaveOccurred())
	told := make(chan Branch, 1)
	repo.AcceptPushes("right", func(_ context.Context, branch Branch) error { told <- branch; return nil })
	run, as := client(t, repo), func(password string) string { return strings.Replace(repo.URL, "//", "//user:"+password+"@", 1) }
	g.Expect(run(repo.URL, `git clone -q $URL clone; cd clone; echo text >a; git -c user.name=Robot -c user.email=robot@example.invalid commit -qam Change`)).Error().NotTo(HaveOccurred())
	const push = `git -C clone push $URL HEAD:refs/heads/env/live`

	g.Expect(refused(run, as("wrong"), push)).To(ContainSubstring("Authentication failed"))
	g.Expect(told).To(BeEmpty())
	g.Expect(run(as("right"), push)).Error().NotTo(HaveOccurred())
	g.Expect(told).To(Receive(And(
		HaveField("Name", "env/live"), HaveField("Author", "Robot <robot@example.invalid>"), HaveField("Message", "Change"),
		HaveField("Files", map[string]string{"a": "text\n"}),
	)))
}
