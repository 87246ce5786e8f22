package extension_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/browsertest"
)

const (
	popupURL   = browsertest.Origin + "/popup/index.html"
	optionsURL = browsertest.Origin + "/options/index.html"
	welcomeURL = browsertest.Origin + "/welcome/index.html"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// shows waits until an element is visible and its text includes text.
func shows(p *browsertest.Page, selector, text string) {
	p.Wait(fmt.Sprintf("%[1]s.checkVisibility() && %[1]s.innerText.includes(%[2]q)", element(selector), text))
}

// lacks waits until no such element is visible.
func lacks(p *browsertest.Page, selector string) {
	p.Wait(fmt.Sprintf("![...document.querySelectorAll(%q)].some(e => e.checkVisibility())", selector))
}

func holds(p *browsertest.Page, selector, value string) {
	p.Wait(fmt.Sprintf("%s.value === %q", element(selector), value))
}

func expect(t *testing.T, p *browsertest.Page, expression, complaint string) {
	t.Helper()
	var ok bool
	if p.Eval("Boolean("+expression+")", &ok); !ok {
		t.Error(complaint)
	}
}

func press(p *browsertest.Page, keys string) { p.Do(chromedp.KeyEvent(keys)) }

// activate presses a button by keyboard, which cannot miss one that messages are moving.
func activate(p *browsertest.Page, selector string) {
	p.Eval(element(selector)+".focus()", nil)
	press(p, kb.Enter)
}

// retype types over a field's text.
func retype(p *browsertest.Page, selector, keys string) {
	p.Eval(fmt.Sprintf("%[1]s.focus(); %[1]s.select()", element(selector)), nil)
	press(p, keys)
}

// pick chooses an option of a select, whose open list cannot be clicked in a headless browser.
func pick(p *browsertest.Page, selector, value string) {
	p.Eval(fmt.Sprintf(`%[1]s.value = %[2]q; %[1]s.dispatchEvent(new Event("change"))`, element(selector), value), nil)
}

func checkNarrow(t *testing.T, p *browsertest.Page, name string) {
	t.Helper()
	p.Do(chromedp.EmulateViewport(320, 700))
	expect(t, p, "document.documentElement.scrollWidth <= 320", name+" scrolls sideways in a narrow window")
	p.CheckLooks(name + "-narrow")
}

func emulate(t *testing.T, p *browsertest.Page, feature, value string) {
	t.Helper()
	params := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}}
	if _, err := chromedp.Call(p.Context, emulation.SetEmulatedMedia, params); err != nil {
		t.Fatal(err)
	}
}
