package chatgptauth

import (
	"errors"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/config"
)

func TestACodeRunsOut(t *testing.T) {
	w := Account{Home: config.Home(t.TempDir()), AuthURL: chatgpttest.New(t, chatgpttest.Config{}).AuthURL()}.wire()
	defer w.closeIdle()
	d, err := w.begin(t.Context())
	if err == nil {
		_, err = w.await(t.Context(), d, time.Now().Add(briefInterval))
	}
	if !errors.Is(err, errCodeExpired) {
		t.Errorf("got %v", err)
	}
}

func TestThePollingInterval(t *testing.T) {
	for interval, want := range map[any]time.Duration{
		"7": 7 * time.Second, 2.0: 2 * time.Second, "0": briefInterval, "1e9": longestInterval,
		nil: usualInterval, "soon": usualInterval, "-1": usualInterval, "NaN": usualInterval,
	} {
		if got := (device{Interval: interval}).interval(); got != want {
			t.Errorf("%v gives %v, want %v", interval, got, want)
		}
	}
}
