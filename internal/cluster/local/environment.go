package local

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

// lenient returns one of the scripts around GnuPG that only the image ships. To Argo CD, their exit code 1 is an answer and no error.
func lenient(command string) string { return "#!/bin/sh\n" + command + " 2>&1\n[ $? -le 1 ]\n" }

// gitVerifyWrapper prints nothing for what is unsigned. From 3.5 every render calls it.
var gitVerifyWrapper = lenient(`git describe --exact-match "$1" >/dev/null 2>&1 && kind=tag || kind=commit
said=$(git "verify-$kind" "$1" 2>&1); code=$?
printf '%s' "$said" | sed /^error:/d
(exit $code)`)

// gitConfig spares throwaway checkouts the flushing and housekeeping.
const gitConfig = `[core]
	fsync = none
[gc]
	auto = 0
[maintenance]
	auto = false
`

// prepareEnvironment writes the files that the image would provide, and sets the variables that lead to them.
func (i *installation) prepareEnvironment(g *generation) error {
	at := func(name string) string { return filepath.Join(g.dir, name) }
	files := map[string]string{
		at("bin/git-verify-wrapper.sh"):    gitVerifyWrapper,
		at("bin/gpg-wrapper.sh"):           lenient(`gpg "$@"`),
		at("bin/helm"):                     launcher("helm", g.helm),
		at("bin/kustomize"):                launcher("kustomize", g.kustomize),
		at("askpass/argocd"):               launcher("argocd", g.argocd),
		at("gitconfig"):                    gitConfig,
		at("ssh/" + backend.KnownHostsKey): g.KnownHosts,
	}
	for host, certificate := range g.Certificates {
		files[at("tls/"+host)] = certificate
	}
	for id, key := range g.Keyring {
		files[at("gpg-keys/"+id)] = key
	}
	if err := writeFiles(files); err != nil {
		return err
	}
	// Left to itself the repo-server makes an RSA key, which is slow to make and slow in every handshake.
	if _, err := newIdentity(at("config/reposerver/tls"), "tls"); err != nil {
		return err
	}
	g.env = []string{
		// Our argocd comes last, or a user's wrapper that looks argocd up would find itself.
		"PATH=" + strings.Join([]string{at("bin"), os.Getenv("PATH"), at("askpass")}, string(os.PathListSeparator)),
		"KUBECONFIG=" + i.path("kubeconfig"),
		"ARGOCD_FAKE_IN_CLUSTER=true",
		// A socket's path must be short, and the memory folder's is.
		"ARGOCD_ASK_PASS_SOCK=" + filepath.Join(i.cluster.memoryDir, i.name+".sock"),
		"ARGOCD_PLUGINSOCKFILEPATH=" + i.pluginSockets(),
		"REDIS_PASSWORD=" + i.password,
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_CONFIG_GLOBAL=" + at("gitconfig"),
		"GIT_TERMINAL_PROMPT=0",
		// ssh finds the user's keys through the password database, whatever HOME says. A repository's own key overrides this.
		"GIT_SSH_COMMAND=ssh -F /dev/null -o BatchMode=yes -o IdentityFile=/dev/null -o UserKnownHostsFile=/dev/null",
		"GRPC_ENABLE_TXT_SERVICE_CONFIG=false",
		goTuning,
	}
	for variable, name := range map[string]string{
		"ARGOCD_APP_CONF_PATH": "config", "ARGOCD_TLS_DATA_PATH": "tls",
		"ARGOCD_SSH_DATA_PATH": "ssh", "ARGOCD_GNUPGHOME": "gpg", "ARGOCD_GPG_DATA_PATH": "gpg-keys",
	} {
		if err := os.MkdirAll(at(name), 0o700); err != nil {
			return err
		}
		g.env = append(g.env, variable+"="+at(name))
	}
	for _, component := range []string{applicationController, applicationSetController, repoServer, apiServer, pluginServer, commitServer} {
		if err := g.emptyScratch(component); err != nil {
			return err
		}
	}
	if !g.Offline {
		g.env = append(g.env, onlineEnv()...)
		return nil
	}
	proxy, err := startRefusingProxy()
	if err != nil {
		return err
	}
	i.closers = append(i.closers, func() { _ = proxy.Close() })
	g.env = append(g.env, offlineEnv(proxy.Addr().String())...)
	if len(g.Settings.Plugins) > 0 {
		// The repo-server would dial a plugin's socket through this proxy too.
		g.env = append(g.env, inBothCases("ALL_PROXY", "")...)
	}
	return nil
}

// scratchEnv leads a component to folders that no other shares, so that a restart can empty them.
func (g *generation) scratchEnv(component string) []string {
	return []string{"HOME=" + filepath.Join(g.dir, component, "home"), "TMPDIR=" + filepath.Join(g.dir, component, "tmp")}
}

func (g *generation) emptyScratch(component string) error {
	dir := filepath.Join(g.dir, component)
	if err := workspace.RemoveTree(dir); err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Join(dir, "home"), 0o700), os.MkdirAll(filepath.Join(dir, "tmp"), 0o700))
}

// launcher returns a script that runs the program. Without a program the script fails, so that none is taken from PATH unreported.
func launcher(name string, program toolchain.Program) string {
	if program.Path == "" {
		return "#!/bin/sh\necho '" + name + " is not part of this installation' >&2\nexit 127\n"
	}
	return "#!/bin/sh\nexec " + shellescape.Quote(program.Path) + ` "$@"` + "\n"
}
