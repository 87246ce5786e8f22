package stages

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"time"

	"github.com/voiceagent/voiceagent/engine/compat"
	"github.com/voiceagent/voiceagent/engine/openrouter"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const keyCheckTimeout = 15 * time.Second

// An Account is the place of one key.
type Account struct {
	Provider Provider
	Saved    config.Secret
	Env      config.Secret // found in the provider's usual variable

	plan Plan
	name string // in the file of keys
	url  string
}

// Key returns the key in effect. The environment's wins, as it is the more deliberate.
func (a Account) Key() config.Secret {
	if a.Env != "" {
		return a.Env
	}
	return a.Saved
}

// Account returns a provider's account. Where stages use one provider at
// different addresses, stage says which is meant; empty means the first.
func (p Plan) Account(id, stage string) (Account, error) {
	provider, err := findProvider(id, "takes a key", func(p Provider) bool { return p.TakesKey })
	if err != nil && id != ChatGPT {
		return Account{}, fmt.Errorf("%w For a ChatGPT plan, the name is chatgpt.", err)
	} else if err != nil {
		return Account{}, err
	}
	for _, s := range config.Stages {
		if c := p.choices[s]; c.Provider == id && (stage == "" || stage == s) {
			return p.account(provider, c.URL), nil
		}
	}
	return p.account(provider, addressOf(provider, "")), nil
}

// account keeps a key to the server that it was given for: at any other
// address than the provider's own, it is stored under that address.
func (p Plan) account(provider Provider, address string) Account {
	a := Account{Provider: provider, plan: p, name: provider.ID, url: address}
	if address == addressOf(provider, "") {
		a.Env, _ = config.ParseSecret(os.Getenv(provider.KeyEnv)) // what is not a key counts as none
	} else if u, err := url.Parse(address); err == nil {
		a.name = u.Scheme + "://" + u.Host
	}
	a.Saved = p.saved[a.name]
	return a
}

// Save checks a key with its service, then stores it. The notice says what else changed.
func (a Account) Save(ctx context.Context, key config.Secret) (notice string, err error) {
	if err := a.Check(ctx, key); err != nil {
		return "", err
	}
	return a.store(key)
}

// Remove forgets the saved key.
func (a Account) Remove() (notice string, err error) { return a.store("") }

func (a Account) store(key config.Secret) (notice string, err error) {
	if err := a.plan.Home.SaveSecret(a.name, key); err != nil {
		return "", err
	}
	// With no engine chosen, a key chooses it.
	err = a.plan.Home.Change("", func(s config.Settings) (config.Settings, error) {
		s, notice, err = reconcile(a.plan, s, "")
		return s, err
	})
	return notice, err
}

// Check asks the service whether it accepts a key.
func (a Account) Check(ctx context.Context, key config.Secret) error {
	if err := a.allowed(); err != nil {
		return err
	}
	var client interface {
		CheckKey(context.Context) error
		Close()
	}
	var err error
	if a.Provider.ID == OpenRouter {
		client, err = openrouter.New(openrouter.Config{URL: a.url, Key: string(key)})
	} else {
		client, err = compat.New(compat.Config{Preset: a.Provider.ID, URL: a.url, Key: string(key)})
	}
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, keyCheckTimeout)
	defer cancel()
	if err = client.CheckKey(ctx); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s did not answer, so the key could not be checked. Try again in a moment.", a.Provider.Title)
	}
	return err
}

// SignIn obtains and saves an OpenRouter key. open shows the consent page.
func (a Account) SignIn(ctx context.Context, open func(address string) error) (notice string, err error) {
	if err := a.allowed(); err != nil {
		return "", err
	}
	client, err := openrouter.New(openrouter.Config{URL: a.url})
	if err != nil {
		return "", err
	}
	defer client.Close()
	const codeLife = 10 * time.Minute
	ctx, cancel := context.WithTimeoutCause(ctx, codeLife, errors.New("The sign-in was not finished in ten minutes. Start it again."))
	defer cancel()
	key, err := client.Login(ctx, open)
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		return "", err
	}
	// A key that was just issued is stored unchecked: a failed check would lose it.
	return a.store(config.Secret(key))
}

func (a Account) allowed() error {
	if a.plan.Settings.Bool("privacy.local_only") && (a.Provider.Hosted || !remote.IsLoopback(a.url)) {
		return fmt.Errorf("Everything is locked to this machine, so %s was not contacted. Turn privacy.local_only off first.", a.Provider.Title)
	}
	return nil
}
