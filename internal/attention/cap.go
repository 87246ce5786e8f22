package attention

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/voice"
)

// Nobody who is listening reaches the cap again and again, or talks over every
// answer. A television does, and rests the session.
const (
	maxCaps    = 3
	capsWithin = 10 * time.Minute
	maxUnheard = 20
)

// turns counts the spoken turns that went to the model.
type turns struct {
	asked       []time.Time
	caps        []time.Time
	cappedUntil time.Time
	unheard     int // since a reply was last played to its end
}

func (t *turns) capped(now time.Time) bool { return now.Before(t.cappedUntil) }

func after(times []time.Time, t time.Time) []time.Time {
	if i := slices.IndexFunc(times, t.Before); i >= 0 {
		return times[i:]
	}
	return nil
}

// ration keeps a spoken turn from the model once there have been too many.
func (l *Layer) ration(r voice.Route, called bool) voice.Route {
	l.mu.Lock()
	now := time.Now()
	capped := l.turns.capped(now)
	spent := len(after(l.turns.asked, now.Add(-time.Minute))) >= l.env.Settings().Int("limits.turns_per_minute")
	endless := l.turns.unheard >= maxUnheard && !called
	l.mu.Unlock()

	switch job := r.Job; {
	case r.Ignore:
	case !capped && !spent && !endless:
		r.Asked = both(r.Asked, func() { l.change(l.count) })
	case job != nil:
		r.Job = func(ctx context.Context, out voice.Output) error {
			if err := job(ctx, out); !errors.Is(err, voice.ErrDeclined) {
				return err
			}
			return l.refuse(ctx, out)
		}
	case capped:
		r = voice.Route{Ignore: true}
	default:
		r = voice.Route{Job: l.refuse, Private: true, Wait: r.Wait}
	}
	return r
}

func (l *Layer) count(now time.Time) {
	t := &l.turns
	t.asked = append(after(t.asked, now.Add(-time.Minute)), now)
	t.unheard++
}

// refuse is the job that starts the cap, and says so.
func (l *Layer) refuse(_ context.Context, out voice.Output) error {
	var already, rests bool
	l.change(func(now time.Time) {
		t := &l.turns
		if already = t.capped(now); already {
			return
		}
		t.caps = append(after(t.caps, now.Add(-capsWithin)), now)
		if rests = len(t.caps) >= maxCaps || t.unheard >= maxUnheard; rests {
			t.caps, t.unheard = nil, 0
			l.rest(l.idleSleeps(), lines()["too_much_talk"])
		} else {
			t.cappedUntil = t.asked[len(t.asked)-1].Add(time.Minute)
		}
	})
	if already {
		out.Cue(voice.CueFailed)
	} else if !rests {
		out.Say(l.env.Book().Say(lines()["too_many_turns"]))
	}
	return nil
}
