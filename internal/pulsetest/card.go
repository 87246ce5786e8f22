// Package pulsetest gives a test a virtual sound card: a private PulseAudio
// server whose microphones the test speaks into and whose speakers it records.
// Everything fails the test on an error, and stops when the test ends.
package pulsetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience bounds every wait. It is generous because only a failing test uses it up.
const patience = 60 * time.Second

// A Card is a running sound server.
type Card struct {
	Microphone *Microphone // the default
	Speaker    *Speaker    // the default

	t    testing.TB
	dir  string
	stop func()
}

// Start starts a card with one microphone and one speaker. Call it before
// starting the program that uses the card, so that the card stops last.
//
// Each device has its own clock, and two drift apart by up to a millisecond a second.
func Start(t testing.TB) *Card {
	t.Helper()
	c := startServer(t)
	c.setDefaults(c.AddSpeaker("speaker"), c.AddMicrophone("microphone"))
	return c
}

// StartOnOneClock is [Start] with both devices driven by one clock, as on a
// laptop. An echo then keeps its delay, and their recordings stay in step.
func StartOnOneClock(t testing.TB) *Card {
	t.Helper()
	c := startServer(t)
	c.addSink("clock", "channel_map=aux0,aux1,aux2")
	branch := func(name, channels, from string) (module string) {
		return c.pactl("load-module", "module-remap-sink", "master=clock", "remix=no",
			"sink_name="+name, "channel_map="+channels, "master_channel_map="+from)
	}
	speaker, microphone := &Speaker{card: c, name: "speaker"}, &Microphone{card: c, name: "microphone"}
	speaker.module = branch(speaker.name, "left,right", "aux0,aux1")
	microphone.module = branch(microphone.inlet(), "mono", "aux2")
	microphone.addSource()
	c.setDefaults(speaker, microphone)
	return c
}

func startServer(t testing.TB) *Card {
	t.Helper()
	for _, program := range []string{"pulseaudio", "pactl", "pacat"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatalf("%s is not on PATH: run scripts/test", program)
		}
	}
	dir, err := os.MkdirTemp("", "pulse") //nolint:usetesting // a test's name can make a socket's path too long
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	c := &Card{t: t, dir: dir}

	server := c.command("pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--disable-shm",
		"--exit-idle-time=300", // ends a server that a crashed test leaves behind
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+c.socket())
	server.Env = append(server.Env, "HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_RUNTIME_DIR="+dir)
	c.stop = c.background(server)
	c.eventually("the sound server", func() bool { return c.command("pactl", "info").Run() == nil })
	return c
}

func (c *Card) setDefaults(speaker *Speaker, microphone *Microphone) {
	c.t.Helper()
	c.Speaker, c.Microphone = speaker, microphone
	c.pactl("set-default-sink", speaker.name)
	c.pactl("set-default-source", microphone.name)
}

// Env returns the variables, as KEY=value, that make a process use the card.
func (c *Card) Env() []string {
	return []string{"PULSE_SERVER=unix:" + c.socket(), "PULSE_COOKIE=" + filepath.Join(c.dir, "cookie")}
}

// Setenv makes the test's own process use the card.
func (c *Card) Setenv() {
	for _, variable := range c.Env() {
		key, value, _ := strings.Cut(variable, "=")
		c.t.Setenv(key, value)
	}
}

// Stop ends the server ahead of the test, as if it had crashed.
func (c *Card) Stop() { c.stop() }

func (c *Card) socket() string { return filepath.Join(c.dir, "socket") }

func (c *Card) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(append(os.Environ(), "LC_ALL=C"), c.Env()...)
	return cmd
}

// background starts cmd and returns a function that ends it, as the test's end also does.
func (c *Card) background(cmd *exec.Cmd) (stop func()) {
	c.t.Helper()
	if err := cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended already
		_ = cmd.Wait()
	})
	c.t.Cleanup(stop)
	return stop
}

func (c *Card) pactl(args ...string) string {
	c.t.Helper()
	out, err := c.command("pactl", args...).CombinedOutput()
	if err != nil {
		c.t.Fatalf("pactl %s: %v: %s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// pacat plays or records raw mono 16-bit audio.
func (c *Card) pacat(mode, device string, rate int, latency time.Duration) *exec.Cmd {
	return c.command("pacat", mode, "--raw", "--format=s16le", "--channels=1", "--device="+device,
		fmt.Sprint("--rate=", rate), fmt.Sprint("--latency-msec=", latency.Milliseconds()))
}

func (c *Card) eventually(what string, done func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("gave up waiting for %s", what)
		}
	}
}
