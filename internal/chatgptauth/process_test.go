package chatgptauth_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/chatgptauth"
	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/config"
)

// jobVariable makes the test program a process that uses the account.
const jobVariable = "ACCOUNT_TEST_JOB"

// runJob prints a line when it is ready, and starts when its input ends.
func runJob(job string) error {
	account := chatgptauth.For(config.Home(os.Getenv("VOICEAGENT_HOME")), config.Settings{})
	client := account.Open()
	defer client.Close()
	fmt.Println("ready")
	_, _ = io.Copy(io.Discard, os.Stdin)
	err := post(context.Background(), client, account.BaseURL)
	for job == "churn" && err == nil {
		err = client.Refresh(context.Background())
	}
	return err
}

type process struct {
	*exec.Cmd
	input io.Closer
}

// start runs a job, through a wrapper command if given one.
func (r *rig) start(job string, wrapper ...string) process {
	r.t.Helper()
	command := slices.Concat(wrapper, os.Args[:1])
	cmd := exec.CommandContext(r.t.Context(), command[0], command[1:]...)
	cmd.Env = append(r.server.Env(), jobVariable+"="+job, "VOICEAGENT_HOME="+string(r.Home), "GORACE=atexit_sleep_ms=0")
	cmd.Stderr = r.t.Output()
	input, _ := cmd.StdinPipe() // Start fails if these do
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		r.t.Fatal(err)
	}
	if !bufio.NewScanner(output).Scan() {
		r.t.Fatal("the process did not start")
	}
	return process{cmd, input}
}

func (p process) begin() { _ = p.input.Close() }

func (p process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func TestProcessesThatRefreshTogetherSpendOneToken(t *testing.T) {
	r := signedIn(t, expired)
	// The first refresh is slow, so that the others want one while it is under way.
	r.server.Fail(chatgpttest.Refresh, func(w http.ResponseWriter, _ *http.Request, answer func(http.ResponseWriter)) {
		time.Sleep(200 * time.Millisecond)
		answer(w)
	})
	processes := []process{r.start("use"), r.start("use"), r.start("use")}
	for _, p := range processes {
		p.begin()
	}
	for _, p := range processes {
		wantIs(t, p.Wait(), nil)
	}
	r.wantRequests(chatgpttest.Refresh, 1)
	wantIs(t, r.client.Refresh(t.Context()), nil)
}

func TestAKillInMidRefresh(t *testing.T) {
	for name, spent := range map[string]bool{"before the service acts": false, "after it has spent the token": true} {
		t.Run(name, func(t *testing.T) {
			r := signedIn(t, expired)
			before, arrived := r.stored(), make(chan struct{})
			r.server.Fail(chatgpttest.Refresh, func(w http.ResponseWriter, req *http.Request, answer func(http.ResponseWriter)) {
				if spent {
					answer(httptest.NewRecorder())
				}
				close(arrived)
				chatgpttest.Stall(w, req, nil)
			})
			p := r.start("use")
			p.begin()
			<-arrived
			if p.kill(); r.stored() != before {
				t.Error("the account changed")
			}
			if spent { // the next token died with the process
				wantIs(t, r.use(), chatgptauth.ErrEnded)
				wantIs(t, r.signIn(), nil)
			}
			r.mustWork()
		})
	}
}

func TestAFullDiskSpendsNoToken(t *testing.T) {
	r := signedIn(t, expired)
	p := r.start("use", "sh", "-c", `ulimit -f 0 && exec "$0"`)
	if p.begin(); p.Wait() == nil {
		t.Error("an expired token worked")
	}
	r.wantRequests(chatgpttest.Refresh, 0)
	r.mustWork()
}

func TestTheFileIsWholeAtEveryMoment(t *testing.T) {
	for refreshes := range 4 {
		r := signedIn(t, time.Hour)
		whole := func() {
			if s := r.Status(); s.Problem != nil || !s.Renews || s.Email != chatgpttest.Email {
				t.Fatalf("got %+v", s)
			}
		}
		p := r.start("churn")
		p.begin()
		for deadline := time.Now().Add(time.Minute); len(r.server.Requests(chatgpttest.Refresh)) <= 3*refreshes; whole() {
			if time.Now().After(deadline) {
				t.Fatal("the process does not refresh")
			}
		}
		p.kill()
		whole()
		r.mustWork()
	}
}
