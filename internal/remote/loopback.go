package remote

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
)

// IsLoopback reports whether an address names this machine.
func IsLoopback(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return strings.EqualFold(u.Hostname(), "localhost") || err == nil && ip.IsLoopback()
}

// NewLoopbackTransport returns a [NewTransport] that cannot leave this machine,
// whatever a name resolves to or a proxy setting says.
func NewLoopbackTransport() *http.Transport {
	transport := NewTransport()
	transport.Proxy = nil
	transport.DialContext = (&net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !to.Addr().IsLoopback() {
			return fmt.Errorf("%s is not on this machine", address)
		}
		return nil
	}}).DialContext
	return transport
}
