package local

import (
	"bufio"
	"cmp"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"time"
)

// offlineRefusal is the status text, which is all that most clients show of a proxy's answer.
const offlineRefusal = "offline, so no remote host is contacted"

const loopbackHosts = loopback + ",localhost,::1"

// onlineEnv passes on what the user's network needs, but keeps the harness's own servers clear of any proxy.
func onlineEnv() []string {
	direct := loopbackHosts
	switch own := cmp.Or(os.Getenv("NO_PROXY"), os.Getenv("no_proxy")); own {
	case "":
	case "*":
		direct = own
	default:
		direct += "," + own
	}
	env := inBothCases("NO_PROXY", direct)
	for _, name := range []string{
		"HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy",
		"SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH",
	} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// offlineEnv sends all but loopback to a proxy that refuses. See gitProtocolGuard for the one client that ignores it.
func offlineEnv(proxy string) []string {
	env := []string{"GIT_ALLOW_PROTOCOL=http:https"}
	env = append(env, inBothCases("HTTP_PROXY", "http://"+proxy)...)
	env = append(env, inBothCases("HTTPS_PROXY", "http://"+proxy)...)
	// Argo CD's built-in SSH client heeds only this one.
	env = append(env, inBothCases("ALL_PROXY", "socks5://"+proxy)...)
	return append(env, inBothCases("NO_PROXY", loopbackHosts)...)
}

func inBothCases(name, value string) []string {
	return []string{name + "=" + value, strings.ToLower(name) + "=" + value}
}

// startRefusingProxy answers every HTTP or SOCKS request with a refusal, until the listener is closed.
func startRefusingProxy() (net.Listener, error) {
	listener, err := net.Listen("tcp", port(0).address())
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			go refuse(connection)
		}
	}()
	return listener, nil
}

func refuse(connection net.Conn) {
	const socksVersion = 5
	defer func() { _ = connection.Close() }()
	_ = connection.SetDeadline(time.Now().Add(time.Minute))
	reader := bufio.NewReader(connection)
	if first, err := reader.Peek(1); err != nil || first[0] == socksVersion {
		return
	}
	if _, err := http.ReadRequest(reader); err == nil {
		_, _ = io.WriteString(connection, "HTTP/1.1 502 "+offlineRefusal+"\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"+offlineRefusal+"\n")
	}
}
