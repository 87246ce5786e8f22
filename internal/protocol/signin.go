package protocol

import "github.com/voiceagent/voiceagent/internal/rpc"

// The messages behind the ChatGPT account.
var (
	// ChatGPTSignIn returns once there is a code to show. The sign-in outlives the
	// view that asked for it, and its outcome comes with SettingsChanged.
	ChatGPTSignIn = method[None, Settings](Host, "chatgpt.signIn", rpc.Urgent)
	ChatGPTCancel = method[None, Settings](Host, "chatgpt.cancel", rpc.Urgent)

	ChatGPTPaste   = method[Pasted, Settings](Host, "chatgpt.paste", rpc.Urgent)
	ChatGPTSignOut = method[None, Settings](Host, "chatgpt.signOut", rpc.Urgent)
)

// An Account is all that a view may know of the ChatGPT account.
type Account struct {
	InUse   bool   `json:"inUse"`  // the settings need it
	Stored  bool   `json:"stored"` // there is something to sign out of
	Email   string `json:"email"`
	Plan    string `json:"plan"`    // for people, such as Plus
	Caveat  string `json:"caveat"`  // what to know about tokens that were pasted, or about the plan
	Problem string `json:"problem"` // why the stored account cannot be used

	Code    *DeviceCode `json:"code,omitempty"` // while a sign-in waits for the user
	Failure string      `json:"failure"`        // why the last sign-in ended without an account
}

// A DeviceCode is what the user must enter on a page to sign in.
type DeviceCode struct {
	Text    string `json:"text"`
	Page    string `json:"page"`
	Expires int64  `json:"expires"` // in Unix milliseconds
}

// Pasted is another program's tokens, on their way in. They are never sent back.
type Pasted struct {
	Text string `json:"text"`
}
