package instant_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/instant"
	"github.com/voiceagent/voiceagent/internal/route"
	"github.com/voiceagent/voiceagent/tools"
	"github.com/voiceagent/voiceagent/voice"
)

func testClicking(r *rig) {
	page := r.open(`<a id=pricing href=#p>Pricing</a> <a id=again href=#p>Pricing</a> <button id=in>Sign in</button>
		<button id=gear aria-label=Settings>⚙</button> <button disabled>Export</button> <a id=two href=#2>2</a> <a href=#s>First steps with green tea</a>
		<label>Your email <input id=email></label> <span id=host></span>
		<select id=size aria-label=Size><option>Small<option>Medium<option>Large</select>
		<iframe src="` + r.serve("maps.test", `<button id=route>Directions</button>`) + `"></iframe>` + tall +
		`<button id=low>Sign in</button> <button id=careers>Careers</button>
		<script>host.attachShadow({mode: "open"}).innerHTML = "<button id=deep>More details</button>"</script>`)
	for _, click := range [][2]string{
		{"Click Pricing.", "pricing"}, {"click on the sign in button", "in"}, {"click settings", "gear"}, {"click prising", "pricing"},
		{"click details", "deep"}, {"click directions", "route"}, {"click 2", "two"}, {"open settings", "gear"}, {"click your email", "email"},
	} {
		r.clicks(page, click[0], click[1])
	}
	r.equal(page, `document.activeElement.id`, "email")
	for _, words := range []string{"click the big red button", "click sign up", "open the second result", "two", "click the first link", "clique tea"} {
		r.hears(words, toModel)
	}
	r.hears("click export", "switched off")

	r.does("click large")
	r.equal(page, `size.value`, "Large")
	r.hears("click size", "Which number?")
	page.Screenshot("numbers-dropdown.png")
	r.does("one")
	r.equal(page, `size.value`, "Medium")
	r.clicks(page, "click careers", "careers")
	r.wasAsked(0)
}

func testChoosing(r *rig) {
	page := r.open(`<button>Other</button> <p>Tea <button id=tea>Add</button> <p>Coffee <button id=coffee>Add</button>`)
	r.hears("click add", "Which number?")
	r.showsHints(2)
	r.expects(2)
	if got := r.layer.Attention().Expect; !slices.Equal(got, []string{"0", "1"}) {
		r.Errorf("it expects %q", got)
	}
	r.hears("five", "There is no number 5.")
	r.clicks(page, "One.", "coffee")
	r.showsHints(0)
	r.expects(0)
	r.hears("zero", toModel)
}

func testDialogs(r *rig) {
	page := r.open(`<button onclick="window.agreed = confirm('Start over?')">Restart</button>`)
	r.hears("click restart", "The page is asking something")
	r.hears("scroll down", "The page is asking something")
	r.does("click cancel")
	r.equal(page, `agreed`, "false")

	// A command does not answer the question that it has itself raised.
	page = r.open(`<button onclick="window.agreed = confirm('Start over?')">Cancel</button>`)
	r.hears("click cancel", "The page is asking something")
	r.does("click cancel")
	r.equal(page, `agreed`, "false")
}

func testOwnClick(r *rig) {
	page := r.open(`<button id=send>Send</button> <button id=delete>Delete</button> <button>Pay now</button>`)
	r.hears("click send", "not approved")
	r.set("sites.own_click", "shop.test")
	r.clicks(page, "Click Send.", "send")
	r.wasAsked(1)

	r.hears("click sent", "not approved")
	r.hears("click delete", "not approved")
	r.utter(voice.Utterance{Text: "click send", Aloof: true})
	r.does("show numbers")
	r.hears("zero", "not approved")
	_, _ = r.box.Run(r.Context(), tools.Call{Name: "command", Arguments: `{"kind":"click","text":"Send"}`, ByUser: true})
	r.wasAsked(6)
	r.hears("click pay now", "looks like a payment")
	r.equal(page, `hit`, "send")
}

func testSiteRules(r *rig) {
	page := r.open(`<button id=like>Like</button> <iframe src="` + r.serve("ads.test", `<button id=ad>Offer</button>`) + `"></iframe>` + tall)
	r.set("sites.blocked", "ads.test")
	r.hears("click offer", toModel)
	r.hears("find offer on this page", "did not find")
	r.does("show numbers")
	r.showsHints(1)

	r.set("sites.read_only", "shop.test")
	r.hears("zero", "read-only")
	r.does("scroll down")

	r.set("sites.blocked", "shop.test wikipedia.org")
	for _, words := range []string{"scroll up", "show numbers", "click like", "reload", "open wikipedia"} {
		r.hears(words, "You have blocked that site.")
	}
	r.equal(page, `hit`, "")
}

func testNumbers(r *rig) {
	frame := r.serve("maps.test", `<button id=inner>Inner</button>`+tall+`<button>Below</button>`)
	r.mux.HandleFunc("/strict", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-src *; require-trusted-types-for 'script'")
		_, _ = io.WriteString(w, `<!doctype html><nav><a href=#home>Home</a> <a href=#pricing>Pricing</a> <a href=#docs>Docs</a></nav>
			<h1>Green tea</h1><p>It is made from <a href=#leaves>leaves</a> that have not been <a href=#w>withered</a>.
			<p><a href=#1>1</a> <a href=#2>2</a> <a href=#3>3</a><p><input placeholder=Name> <input type=checkbox> <button>Save</button>
			<p><iframe src="`+frame+`"></iframe>`+strings.Repeat("<br>", 40)+`<iframe src="`+frame+`"></iframe>`)
	})
	page := r.browser.Open("http://shop.test" + r.port + "/strict")
	defer page.Close()
	page.Eval(`addEventListener("message", e => window.hit = e.data.hit)`, nil)
	snapshot := func() string {
		result, err := r.box.Run(r.Context(), tools.Call{Name: "snapshot"})
		if err != nil {
			r.Fatal(err)
		}
		return result.Text
	}
	before := snapshot()

	r.does("show numbers")
	page.Screenshot("numbers.png")
	r.showsHints(12)
	hints := r.hints()[:11]
	for i, a := range hints {
		if a.Text != fmt.Sprint(i) || a.Bottom-a.Top < 14 {
			r.Errorf("number %d is %+v", i, a)
		}
		for _, b := range hints[:i] {
			if min(a.Right, b.Right)-max(a.Left, b.Left) > 1 && min(a.Bottom, b.Bottom)-max(a.Top, b.Top) > 1 {
				r.Errorf("%+v overlaps %+v", a, b)
			}
		}
		r.equal(page, fmt.Sprintf(`document.elementFromPoint(%v, %v).localName === "voiceagent-mark"`, a.Left+5, a.Top+5), "false")
	}
	if after := snapshot(); after != before {
		r.Errorf("the numbers changed the snapshot from\n%s\nto\n%s", before, after)
	}

	// Another process has a layer of its own.
	r.layer = instant.New(r.env, route.Model{})
	r.expects(12)
	r.clicks(page, "11", "inner")
	for _, words := range []string{"hide numbers", "stop"} {
		r.does("show numbers", words)
		r.showsHints(0)
		r.expects(0)
	}
	r.does("show numbers")
	r.layer.Rest(r.Context())
	r.showsHints(0)
	r.utter(voice.Utterance{Text: "show numbers", Typed: true})
	r.layer.Rest(r.Context())
	r.showsHints(12)
}

func testNumbersFollowTheView(r *rig) {
	page := r.open(`<p style="margin-top:300px"><button>First</button>` + tall + `<button id=last>Last</button>`)
	r.does("show numbers")
	top := r.hints()[0].Top
	page.Eval(`new Promise(scrolled => { onscroll = () => setTimeout(scrolled); scrollBy(0, 100) })`, nil)
	if now := r.hints()[0].Top; now != top-100 {
		r.Errorf("the number moved from %v to %v", top, now)
	}
	page.Eval(`last.scrollIntoView()`, nil)
	r.expects(2)
	r.clicks(page, "one", "last")

	r.does("go to the top", "show numbers", "go to the bottom")
	r.clicks(page, "zero", "last")

	r.does("show numbers")
	r.expects(1)
	page.Eval(`setTimeout(() => location.reload())`, nil)
	r.expects(0)
}

func testNumbersOverADialog(r *rig) {
	page := r.open(`<button>Behind</button> <iframe src="` + r.serve("maps.test", `<button>Behind too</button>`) + `"></iframe>
		<dialog id=box><p>Keep the draft? <p><button>Later</button> <button id=keep>Keep</button></dialog><script>box.showModal()</script>`)
	r.does("show numbers")
	page.Screenshot("numbers-dialog.png")
	r.showsHints(2)
	r.clicks(page, "number one", "keep")
}
