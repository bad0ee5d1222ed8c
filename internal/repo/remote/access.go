package remote

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const downloadTimeout = time.Minute

// Access is all that the user has given to reach private repositories. Nothing else is ever tried.
type Access struct {
	Logins []Login
	// Certificates holds, by host, the certificates to trust beside the system's.
	Certificates map[string]string
	// KnownHosts is the text of an SSH known_hosts file.
	KnownHosts string
}

// Login is one of Argo CD's Secrets for repositories.
type Login struct {
	// Type is "repository" or "repo-creds".
	Type string
	Data map[string]string
}

// loginFor returns the data of the login with the longest URL that the address starts with, in whole path elements.
func (a Access) loginFor(address string) map[string]string {
	asFolder := func(url string) string { return strings.TrimSuffix(strings.TrimPrefix(url, "oci://"), "/") + "/" }
	var best map[string]string
	for _, login := range a.Logins {
		if url := login.Data["url"]; strings.HasPrefix(asFolder(address), asFolder(url)) && len(url) > len(best["url"]) {
			best = login.Data
		}
	}
	return best
}

func (a Access) client(login map[string]string) (*http.Client, error) {
	trusted, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	for _, certificate := range a.Certificates {
		trusted.AppendCertsFromPEM([]byte(certificate))
	}
	config := &tls.Config{RootCAs: trusted, InsecureSkipVerify: login["insecure"] == "true"}
	if certificate := login["tlsClientCertData"]; certificate != "" {
		pair, err := tls.X509KeyPair([]byte(certificate), []byte(login["tlsClientCertKey"]))
		if err != nil {
			return nil, fmt.Errorf("the login's client certificate: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	// Compression is off, or an archive would be unpacked on the way.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableCompression: true, DisableKeepAlives: true}
	return &http.Client{Transport: transport, Timeout: downloadTimeout}, nil
}
