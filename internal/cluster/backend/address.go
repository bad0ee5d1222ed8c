package backend

import (
	"net"
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

// CheckHarnessAddress refuses a host by which no cluster could reach this machine. An empty one is left to the backend.
func CheckHarnessAddress(address string) error {
	ip, err := netip.ParseAddr(address)
	switch {
	case address == "":
		return nil
	case ip.IsLoopback() || ip.IsUnspecified() || address == "localhost":
		return exit.Usagef("--harness-address %s would lead the node to itself: give the address by which containers reach this machine", address)
	case ip.Is4(), err != nil && len(validation.IsDNS1123Subdomain(strings.ToLower(address))) == 0:
		return nil
	}
	return exit.Usagef("--harness-address %q is not an IPv4 address or a host name: write it like 172.18.0.1 or host.docker.internal, without a port", address)
}

// OuterAddresses returns this machine's IPv4 addresses, but for loopback.
func OuterAddresses() (own []string) {
	// Without this list, loopback is still worth a try.
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() && !prefix.Addr().IsLoopback() {
			own = append(own, prefix.Addr().String())
		}
	}
	return own
}
