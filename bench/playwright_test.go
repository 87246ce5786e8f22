package bench

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/voiceagent/voiceagent/internal/browsertest"
)

const playwrightPackage = "@playwright/mcp@0.0.86"

var snapshotLink = regexp.MustCompile(`\[Snapshot\]\((.+)\)`)

// startPlaywright runs Playwright MCP with its defaults, on the same Chromium and window size.
func startPlaywright(b *testing.B) driver {
	cache, err := os.UserCacheDir()
	if err != nil {
		b.Fatal(err)
	}
	prefix, work := filepath.Join(cache, "voiceagent-test", "playwright"), b.TempDir()
	if out, err := exec.Command("npm", "install", "--prefix", prefix, playwrightPackage).CombinedOutput(); err != nil {
		b.Fatalf("installing %s: %v\n%s", playwrightPackage, err, out)
	}
	config, _ := json.Marshal(map[string]any{"browser": map[string]any{"launchOptions": map[string]any{
		"args": []string{"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"},
	}}})
	if err := os.WriteFile(filepath.Join(work, "config.json"), config, 0o600); err != nil {
		b.Fatal(err)
	}
	server := exec.Command("node", filepath.Join(prefix, "node_modules/@playwright/mcp/cli.js"), "--config", "config.json",
		"--headless", "--isolated", "--no-sandbox", "--viewport-size", "1100x760", "--executable-path", browsertest.Program(b))
	server.Dir = work
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(b.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = session.Close() })

	return func(do, ref, value string) (reply, linked string) {
		call := map[string]mcp.CallToolParams{
			"navigate": {Name: "browser_navigate", Arguments: map[string]any{"url": value}},
			"snapshot": {Name: "browser_snapshot", Arguments: map[string]any{}},
			"click":    {Name: "browser_click", Arguments: map[string]any{"target": ref}},
			"type":     {Name: "browser_type", Arguments: map[string]any{"target": ref, "text": value}},
			"select":   {Name: "browser_select_option", Arguments: map[string]any{"target": ref, "values": []string{value}}},
			"find":     {Name: "browser_find", Arguments: map[string]any{"text": value}},
		}[do]
		result, err := session.CallTool(b.Context(), &call)
		if err != nil {
			b.Fatal(err)
		}
		if reply = result.Content[0].(*mcp.TextContent).Text; result.IsError {
			b.Fatalf("Playwright MCP, %s %s: %s", do, ref, reply)
		}
		if link := snapshotLink.FindStringSubmatch(reply); link != nil {
			file, err := os.ReadFile(filepath.Join(work, link[1]))
			if err != nil {
				b.Fatal(err)
			}
			linked = string(file)
		}
		return reply, linked
	}
}
