package chatgpt

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// briefLimit is the longest wait that counts as a limit on the rate, not on the plan's allowance.
const briefLimit = time.Minute

var (
	aboutEncrypted   = regexp.MustCompile(`(?i)encrypted.content`)
	aboutEffort      = regexp.MustCompile(`(?i)reasoning.effort`)
	aboutModel       = regexp.MustCompile(`(?i)model.not.found|unsupported.model|model.{0,60}(not (supported|available)|does not exist|requires a newer)|access to (the )?model`)
	aboutAllowance   = regexp.MustCompile(`usage_limit_reached`)
	aboutNotIncluded = regexp.MustCompile(`usage_not_included`)
)

func lacksModel(err error) bool {
	r := remote.Rejected(err)
	return r != nil && r.Status != http.StatusTooManyRequests && r.Mentions(aboutModel)
}

// explain puts a refusal in the terms of a plan, which has no key and no credit. models are those that were tried.
func explain(err error, models ...string) error {
	r := remote.Rejected(err)
	if r == nil {
		return err
	}
	failure, wait := &engine.Error{Cause: r}, max(0, time.Until(r.Resets))
	switch {
	case r.Mentions(aboutNotIncluded):
		failure.Kind, failure.Spoken = engine.NoCredit, "Your ChatGPT plan does not include this."
		failure.Message = "Your ChatGPT plan does not include Codex, whose allowance VoiceAgent uses. Upgrade the plan, or choose another engine."
	case r.Mentions(aboutAllowance), wait > briefLimit, remote.Is(err, engine.NoCredit):
		failure.Kind, failure.Spoken, failure.RetryAfter = engine.NoCredit, "Your ChatGPT plan has reached its limit.", wait
		failure.Message = fmt.Sprintf("Your ChatGPT plan has reached its usage limit. %s, or choose another engine.", renewal(r.Resets, wait))
	case wait > 0:
		failure.Kind, failure.RetryAfter = engine.RateLimited, wait
		failure.Message = fmt.Sprintf("ChatGPT is limiting the rate of requests. Try again in %s.", count(wait, time.Second, "second"))
	case len(models) > 0 && lacksModel(err):
		failure.Message = fmt.Sprintf("ChatGPT does not offer %s to this account. Choose another model; `voiceagent models` lists them.", strings.Join(models, " or "))
	case remote.Is(err, engine.BadKey):
		failure.Kind, failure.Message = engine.BadKey, "ChatGPT does not accept your sign-in. Sign in again."
	case r.Status == http.StatusForbidden:
		failure.Message = fmt.Sprintf("ChatGPT does not allow this request (%v). The plan or the workspace may not include Codex, or the network may be blocked.", r)
	default:
		return err
	}
	return failure
}

func renewal(at time.Time, wait time.Duration) string {
	switch {
	case wait == 0:
		return "Wait until it resets"
	case wait < 90*time.Minute:
		return fmt.Sprintf("It resets in %s, at %s. Wait until then", count(wait, time.Minute, "minute"), at.Format("15:04"))
	case wait < 23*time.Hour:
		return fmt.Sprintf("It resets in %s, at %s. Wait until then", count(wait, time.Hour, "hour"), at.Format("15:04"))
	default:
		return fmt.Sprintf("It resets on %s. Wait until then", at.Format("Monday 2 January at 15:04"))
	}
}

func count(d, unit time.Duration, name string) string {
	if n := d.Round(unit) / unit; n > 1 {
		return fmt.Sprintf("%d %ss", n, name)
	}
	return "1 " + name
}
