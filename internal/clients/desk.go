// Package clients is the host's side of MCP: which programs may call, which
// tools they get, and the record of what they did.
//
// A client is a model that the program does not run. Its calls pass the same
// gate as any model's, and carry none of the user's words.
package clients

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/store"
	"github.com/voiceagent/voiceagent/tools"
)

const (
	// maxCalls is how many may run or wait at once, for all clients together.
	maxCalls = 32

	// maxTasks is how many of the latest tasks are remembered.
	maxTasks = 64

	// shownFor keeps a client's name in view after a call, most of which are over in a blink.
	shownFor = 4 * time.Second
)

var (
	errRemoved = errors.New("The user has removed this client's access to VoiceAgent.")
	errStopped = errors.New("The user stopped this.")
	errTabLost = errors.New("Nothing was done. VoiceAgent has restarted, or the user has turned to another browser, " +
		"so your calls no longer go to the tab that you were in. Use tabs to find it and switch to it.")
)

// A Gate is the part of [tools.Registry] that has the tab tools.
type Gate interface {
	Run(ctx context.Context, call tools.Call) (tools.Result, error)
	AdmitClient(ctx context.Context, name string) (tools.Approval, error)
}

// Config connects a [Desk] to its surroundings. Its functions are called from any goroutine.
type Config struct {
	Home  config.Home
	Gate  Gate
	Voice Voice

	// Allowed is told that a client has been added to the settings.
	Allowed func()

	// Show is told which client is using the tabs, or "" for none. It must not block.
	Show func(client string)

	// Record adds to the action log, or replaces the entry that has the same ID.
	Record func(store.Action)
}

// A Desk takes the calls of all clients. It is safe for concurrent use.
type Desk struct {
	config    Config
	voice     *tools.Registry
	admission admission

	mu      sync.Mutex
	running []*running
	tasks   []string    // that have used this browser's tabs, latest last
	fading  *time.Timer // of the name shown, if no call is on the tabs
}

type running struct {
	client   string
	tool     string
	admitted bool
	cancel   context.CancelCauseFunc
}

func (r *running) onTabs() bool { return r.admitted && !UsesVoice(r.tool) }

// NewDesk returns a desk.
func NewDesk(c Config) *Desk {
	return &Desk{config: c, voice: tools.NewRegistry(nil, voiceTools(c.Voice)...), admission: admission{turn: make(chan struct{}, 1)}}
}

// Run answers [protocol.ClientRun].
func (d *Desk) Run(ctx context.Context, asked protocol.ClientCall) (protocol.ToolResult, error) {
	call := tools.Call{Name: asked.Name, Arguments: asked.Arguments, Client: config.ClientName(asked.Client), Task: "client " + asked.Task}
	run := d.config.Gate.Run
	if UsesVoice(call.Name) {
		run = d.voice.Run
	} else if !slices.Contains(tabTools, call.Name) {
		return protocol.ToolResult{}, fmt.Errorf("There is no tool named %.60q for MCP clients.", call.Name)
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r := &running{client: call.Client, tool: call.Name, cancel: cancel}
	if err := d.enter(r); err != nil {
		return protocol.ToolResult{}, err
	}
	defer d.leave(r)
	if err := d.admit(ctx, call.Client); err != nil {
		return protocol.ToolResult{}, err
	}
	if !UsesVoice(call.Name) && !d.takeTask(asked) {
		return protocol.ToolResult{}, errTabLost
	}
	if d.begin(r); ctx.Err() != nil {
		return protocol.ToolResult{}, context.Cause(ctx)
	}

	result, err := d.runRecorded(ctx, call, run)
	if cause := context.Cause(ctx); errors.Is(cause, errRemoved) || errors.Is(cause, errStopped) && err != nil {
		err = errors.Join(cause, err) // which says whether it had an effect
	}
	if err != nil {
		return protocol.ToolResult{}, err
	}
	shown := protocol.ToolResult{Text: result.Text}
	for _, image := range result.Images {
		shown.Images = append(shown.Images, protocol.Image(image))
	}
	return shown, nil
}

func (d *Desk) enter(r *running) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.running) == maxCalls {
		return fmt.Errorf("%d calls are already running, which is the limit. Wait for one to end.", maxCalls)
	}
	d.running = append(d.running, r)
	return nil
}

// takeTask remembers a call's task, unless that had its tab elsewhere and the call would act in whichever is in front.
func (d *Desk) takeTask(call protocol.ClientCall) (taken bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if call.HasTab && call.Name != "tabs" && !slices.Contains(d.tasks, call.Task) {
		return false
	}
	d.tasks = append(slices.DeleteFunc(d.tasks, func(other string) bool { return other == call.Task }), call.Task)
	d.tasks = d.tasks[max(0, len(d.tasks)-maxTasks):]
	return true
}

// begin reads the settings once more, for a removal since the client was admitted.
func (d *Desk) begin(r *running) {
	d.mu.Lock()
	if r.admitted = true; r.onTabs() {
		d.fading = nil
		d.config.Show(r.client)
	}
	d.mu.Unlock()
	d.FollowSettings()
}

func (d *Desk) leave(r *running) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.running = slices.DeleteFunc(d.running, func(other *running) bool { return other == r }); !r.onTabs() {
		return
	}
	if i := slices.IndexFunc(d.running, (*running).onTabs); i >= 0 {
		d.config.Show(d.running[i].client)
		return
	}
	var fading *time.Timer
	fading = time.AfterFunc(shownFor, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.fading == fading {
			d.config.Show("")
		}
	})
	d.fading = fading
}

// FollowSettings ends the calls of every client that is no longer allowed, or of all if the settings cannot be read.
func (d *Desk) FollowSettings() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.running) == 0 {
		return
	}
	settings, _ := d.config.Home.Settings()
	for _, r := range d.running {
		if r.admitted && !slices.Contains(settings.Clients(), r.client) {
			r.cancel(errRemoved)
		}
	}
}

// Stop ends every call.
func (d *Desk) Stop() { d.stop(func(string) bool { return true }) }

// StopVoice ends every say and listen, those that wait their turn included.
func (d *Desk) StopVoice() { d.stop(UsesVoice) }

// StopListening is [Desk.StopVoice] for listen alone.
func (d *Desk) StopListening() { d.stop(func(tool string) bool { return tool == listenName }) }

func (d *Desk) stop(chosen func(tool string) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range d.running {
		if chosen(r.tool) {
			r.cancel(errStopped)
		}
	}
}
