package ollama

import (
	"cmp"
	"net"
	"strconv"
	"strings"
)

// Address returns the URL that host stands for as a value of OLLAMA_HOST. The
// scheme, host, port and path are each optional. An address that tells a server
// to listen everywhere, such as 0.0.0.0, means this machine.
func Address(host string) string {
	rest := strings.Trim(host, " \t\r\n\"'")
	scheme, usualPort := "http", "11434"
	if before, after, ok := strings.Cut(rest, "://"); ok {
		scheme, rest = strings.ToLower(before), after
		usualPort = cmp.Or(map[string]string{"http": "80", "https": "443"}[scheme], usualPort)
	}
	authority, path, _ := strings.Cut(rest, "/")

	name, port, err := net.SplitHostPort(authority)
	if err != nil {
		name = strings.Trim(authority, "[]")
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		port = usualPort
	}
	if name == "" || net.ParseIP(name).IsUnspecified() {
		name = "127.0.0.1"
	}
	return strings.TrimRight(scheme+"://"+net.JoinHostPort(name, port)+"/"+path, "/")
}
