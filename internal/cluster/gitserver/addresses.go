package gitserver

import (
	"crypto/tls"
	"errors"
	"net"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

// The routes are the ways to a repository beside plain HTTP. All but the untrusted one show the server's Certificate.
const (
	httpsRoute     = "https"
	untrustedRoute = "untrusted"
	ociRoute       = "oci"
	// registryRoute is ociRoute without the scheme, as a source with a chart wants it.
	// It answers plain HTTP too, since Helm 3.16 and 3.17 speak nothing else to a registry on loopback.
	registryRoute = "registry"
)

// Routes lists them all.
var Routes = []string{httpsRoute, untrustedRoute, ociRoute, registryRoute}

// Address is the repository's URL by another route.
func (r *Repo) Address(route string) string {
	return r.server.routes[route] + strings.TrimPrefix(r.URL, r.server.baseURL)
}

// openPorts listens on listenIP, and names host in URLs.
func (s *Server) openPorts(listenIP, host string) (err error) {
	var port int
	open := func(secure func(net.Listener) net.Listener) string {
		listener, failure := net.Listen("tcp", net.JoinHostPort(listenIP, "0"))
		if err = errors.Join(err, failure); failure != nil {
			return ""
		}
		if secure != nil {
			listener = secure(listener)
		}
		go func() { _ = s.http.Serve(listener) }()
		port = listener.Addr().(*net.TCPAddr).Port
		return net.JoinHostPort(host, strconv.Itoa(port)) + s.prefix
	}
	known, certificate, knownErr := backend.SelfSignedServer(host)
	unknown, _, unknownErr := backend.SelfSignedServer(host)
	if err := errors.Join(knownErr, unknownErr); err != nil {
		return err
	}
	trusted := open(func(l net.Listener) net.Listener { return tls.NewListener(l, known) })
	untrusted := open(func(l net.Listener) net.Listener { return tls.NewListener(l, unknown) })
	registry := open(func(l net.Listener) net.Listener { return eitherWay{l, known} })
	s.Certificate, s.mirrorURL, s.baseURL = string(certificate), "http://"+open(nil), "http://"+open(nil)
	s.Port = port
	s.routes = map[string]string{
		httpsRoute: "https://" + trusted, untrustedRoute: "https://" + untrusted, ociRoute: "oci://" + trusted, registryRoute: registry,
	}
	return err
}
