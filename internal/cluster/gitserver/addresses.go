package gitserver

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

// The routes are the ways to a repository beside plain HTTP. Those over TLS show the server's Certificate, but for the untrusted one.
const (
	httpsRoute     = "https"
	untrustedRoute = "untrusted"
	// mutualRoute asks for the client's certificate.
	mutualRoute = "mutual"
	ociRoute    = "oci"
	// registryRoute is ociRoute without the scheme, as a source with a chart wants it.
	// It answers plain HTTP too, since Helm 3.16 and 3.17 speak nothing else to a registry on loopback.
	registryRoute = "registry"
	// Both of these ask for the client's key. Only the first one's host key is in KnownHosts.
	sshRoute          = "ssh"
	untrustedSSHRoute = "untrusted-ssh"
)

// Routes lists them all.
var Routes = []string{httpsRoute, untrustedRoute, mutualRoute, ociRoute, registryRoute, sshRoute, untrustedSSHRoute}

// Address is the repository's URL by another route.
func (r *Repo) Address(route string) string {
	return r.server.routes[route] + r.server.prefix + strings.TrimPrefix(r.URL, r.server.baseURL)
}

// openPorts listens on listenIP, and names host in URLs.
func (s *Server) openPorts(listenIP, host string) (err error) {
	open := func(serve func(net.Listener) error) string {
		listener, failure := net.Listen("tcp", net.JoinHostPort(listenIP, "0"))
		if err = errors.Join(err, failure); failure != nil {
			return ""
		}
		s.listeners = append(s.listeners, listener)
		go func() { _ = serve(listener) }()
		// The last one stays.
		s.Port = listener.Addr().(*net.TCPAddr).Port
		return net.JoinHostPort(host, strconv.Itoa(s.Port))
	}
	openTLS := func(config *tls.Config) string {
		return open(func(l net.Listener) error { return s.http.Serve(tls.NewListener(l, config)) })
	}
	if s.ClientCertificate, s.ClientKey, err = backend.SelfSigned("client"); err != nil {
		return err
	}
	known, certificate, knownErr := backend.SelfSignedServer(host)
	unknown, _, unknownErr := backend.SelfSignedServer(host)
	knownSSH, knownSSHErr := s.newSSHServer()
	unknownSSH, unknownSSHErr := s.newSSHServer()
	if err := errors.Join(knownErr, unknownErr, knownSSHErr, unknownSSHErr); err != nil {
		return err
	}
	mutual := known.Clone()
	mutual.ClientAuth, mutual.ClientCAs = tls.RequireAndVerifyClientCert, x509.NewCertPool()
	mutual.ClientCAs.AppendCertsFromPEM(s.ClientCertificate)

	trusted, trustedSSH := openTLS(known), open(knownSSH.Serve)
	s.Certificate, s.KnownHosts = string(certificate), knownhosts.Line([]string{trustedSSH}, knownSSH.hostKey)+"\n"
	s.routes = map[string]string{
		httpsRoute: "https://" + trusted, untrustedRoute: "https://" + openTLS(unknown), mutualRoute: "https://" + openTLS(mutual),
		ociRoute: "oci://" + trusted, registryRoute: open(func(l net.Listener) error { return s.http.Serve(eitherWay{l, known}) }),
		sshRoute: "ssh://git@" + trustedSSH, untrustedSSHRoute: "ssh://git@" + open(unknownSSH.Serve),
	}
	s.mirrorURL = "http://" + open(s.http.Serve) + s.prefix
	s.baseURL = "http://" + open(s.http.Serve) + s.prefix
	return err
}
