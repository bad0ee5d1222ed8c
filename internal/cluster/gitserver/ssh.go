package gitserver

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"io"
	"net"
	"os/exec"
	"strings"

	"golang.org/x/crypto/ssh"
)

// sshServer serves fetches to whoever has the client's key.
type sshServer struct {
	*Server
	config  *ssh.ServerConfig
	hostKey ssh.PublicKey
}

// newSSHServer gives it a host key of its own.
func (s *Server) newSSHServer() (sshServer, error) {
	client, err := ssh.ParsePrivateKey(s.ClientKey)
	if err != nil {
		return sshServer{}, err
	}
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return sshServer{}, err
	}
	host, err := ssh.NewSignerFromKey(private)
	if err != nil {
		return sshServer{}, err
	}
	config := &ssh.ServerConfig{PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
		if !bytes.Equal(key.Marshal(), client.PublicKey().Marshal()) {
			return nil, errors.New("unknown key")
		}
		return nil, nil
	}}
	config.AddHostKey(host)
	return sshServer{s, config, host.PublicKey()}, nil
}

// Serve returns when the listener is closed.
func (s sshServer) Serve(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go s.serveConnection(conn)
	}
}

func (s sshServer) serveConnection(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	_, channels, requests, err := ssh.NewServerConn(conn, s.config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offered := range channels {
		if channel, requests, err := offered.Accept(); err == nil {
			go s.serveSession(channel, requests)
		}
	}
}

func (s sshServer) serveSession(channel ssh.Channel, requests <-chan *ssh.Request) {
	defer func() { _ = channel.Close() }()
	for request := range requests {
		var asked struct{ Command string }
		runs := request.Type == "exec" && ssh.Unmarshal(request.Payload, &asked) == nil
		_ = request.Reply(runs, nil)
		if !runs {
			continue
		}
		go ssh.DiscardRequests(requests)
		var exit struct{ Status uint32 }
		if err := s.run(channel, asked.Command); err != nil {
			_, _ = io.WriteString(channel.Stderr(), err.Error()+"\n")
			exit.Status = 1
		}
		_, _ = channel.SendRequest("exit-status", false, ssh.Marshal(exit))
		return
	}
}

// run takes a command such as git-upload-pack '/PREFIX/NAME.git'. No shell ever sees it.
func (s sshServer) run(channel ssh.Channel, command string) error {
	name, fetches := strings.CutPrefix(command, "git-upload-pack '"+s.prefix+"/")
	repo := s.repo(strings.TrimSuffix(name, "'"))
	switch {
	case !fetches || repo == nil:
		return errors.New("only fetching from the scenario's repositories is served")
	case repo.down.Load():
		return errDown
	}
	cmd := exec.Command(s.git, "upload-pack", ".")
	cmd.Dir, cmd.Env, cmd.Stdout = repo.dir, s.environment(), channel
	// With the channel itself as its input, the command would not end before the client did.
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(input, channel)
		_ = input.Close()
	}()
	return cmd.Run()
}
