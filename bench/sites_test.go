package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
)

func repeat(n int, item func(i int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(item(i))
	}
	return all.String()
}

var (
	flavours = strings.Fields("Green Black White Mint Lemon Ginger Jasmine Smoked")
	packs    = strings.Fields("tin pouch sampler")
)

func product(i int) string {
	return flavours[i%len(flavours)] + " tea " + packs[i/len(flavours)%len(packs)]
}

// layout wraps a page in the header and footer that most sites repeat.
func layout(title, body string) string {
	links := func(names string) string {
		all := strings.Fields(names)
		return "<ul>" + repeat(len(all), func(i int) string { return fmt.Sprintf(`<li><a href="/info/%[1]s">%[1]s</a></li>`, all[i]) }) + "</ul>"
	}
	return `<!doctype html><html lang="en"><title>` + title + `</title>
<style>ul{display:flex;gap:1em;list-style:none}.cards{display:grid;grid-template-columns:repeat(4,1fr)}</style>
<header><nav aria-label="Main">` + links("Shop Offers Gifts Stories Help") + `</nav>
<form role="search" action="/shop"><input type="search" name="q" aria-label="Search"><button>Search</button></form></header>
<main><h1>` + title + `</h1>` + body + `</main><footer>` + links("About Careers Press Shipping Returns Privacy Terms") + `</footer>`
}

// serveSites serves a shop, a form, a list app, a manual and a table of any size.
func serveSites(b *testing.B) string {
	mux := http.NewServeMux()
	page := func(pattern, title string, body func(*http.Request) string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = fmt.Fprint(w, layout(title, body(r)))
		})
	}
	page("/shop", "Teas", func(r *http.Request) string {
		return `<div class="cards">` + repeat(24, func(i int) string {
			if !strings.Contains(product(i), r.FormValue("q")) {
				return ""
			}
			return fmt.Sprintf(`<article><h2><a href="/item">%s</a></h2><div><p>Picked in spring, %d g.</p><p><b>$%d.50</b></p></div>
<button aria-label="Like %[1]s" aria-pressed="false">♡</button></article>`, product(i), 50+5*i, 4+i)
		}) + "</div>"
	})
	page("/item", "Mint tea pouch", func(*http.Request) string {
		return `<p>A bright tea for the afternoon.</p><label>Size <select><option>Small<option>Large</select></label>
<label><input type="checkbox"> Gift wrap</label><button onclick="bag.textContent = '1 item in your bag'">Add to bag</button><p id="bag" role="status"></p>
<h2>Reviews</h2>` + repeat(8, func(i int) string {
			return fmt.Sprintf(`<div><h3>Review %d</h3><p>Fresh and clean, and it kept well for %d weeks.</p><button>Helpful</button></div>`, i+1, i+2)
		})
	})
	page("/profile", "Profile", func(*http.Request) string {
		fields := []string{"First name", "Last name", "Company", "Street", "City", "Postcode", "Phone", "Website"}
		return repeat(len(fields), func(i int) string { return "<div><label>" + fields[i] + " <input></label></div>" }) +
			`<label>Country <select><option>France<option>Germany<option>Japan</select></label><label><input type="checkbox"> Newsletter</label>
<button onclick="note.textContent = 'Preview for ' + document.querySelector('main input').value">Preview</button><p id="note"></p>`
	})
	page("/list", "To do", func(*http.Request) string {
		return `<input id="entry" aria-label="New item"><button onclick="add(entry.value); entry.value = ''">Add</button><p id="count"></p><ol id="list"></ol>
<script>
function add(text) {
  list.insertAdjacentHTML("beforeend", "<li><label><input type=checkbox> <span></span></label> <button>Edit</button></li>");
  list.lastChild.querySelector("span").textContent = text;
  count.textContent = list.children.length + " items";
}
for (let i = 1; i <= 15; i++) add("Chore number " + i);
</script>`
	})
	page("/manual", "Manual", func(*http.Request) string {
		return repeat(10, func(i int) string {
			return fmt.Sprintf(`<section><h2>Chapter %d</h2><p>Warm the pot, then see <a href="/info/%[1]d">the table for chapter %[1]d</a> and keep the water <em>just</em> off the boil.</p>
<button aria-expanded="false" onclick="this.ariaExpanded = true; this.nextElementSibling.hidden = false">More on chapter %[1]d</button><p hidden>Steep for %[1]d minutes.</p></section>`, i+1)
		})
	})
	page("/table", "Ledger", func(r *http.Request) string {
		rows, _ := strconv.Atoi(r.FormValue("rows"))
		return `<button onclick="this.textContent = 'Pressed ' + performance.now()">Press</button><table><tr><th>Entry<th>Item<th>Amount<th>Action` +
			repeat(rows, func(i int) string {
				return fmt.Sprintf(`<tr><td>Entry %d<td>%s<td>%d.00<td><button>Open</button>`, i+1, product(i), i)
			}) + "</table>"
	})
	server := httptest.NewServer(mux)
	b.Cleanup(server.Close)
	return server.URL
}

// A step does something to the control with a role and name, or reads some text.
type step struct{ do, control, value string }

var tasks = map[string][]step{
	"shop": {
		{"navigate", "", "/shop"}, {"type", `searchbox "Search"`, "Mint"}, {"click", `button "Search"`, ""},
		{"click", `link "Mint tea pouch"`, ""}, {"select", `combobox "Size"`, "Large"}, {"click", `checkbox "Gift wrap"`, ""},
		{"click", `button "Add to bag"`, ""}, {"read", "", "1 item in your bag"},
	},
	"form": {
		{"navigate", "", "/profile"}, {"type", `textbox "First name"`, "Ada"}, {"type", `textbox "City"`, "Paris"},
		{"select", `combobox "Country"`, "Japan"}, {"click", `checkbox "Newsletter"`, ""}, {"click", `button "Preview"`, ""},
		{"read", "", "Preview for Ada"},
	},
	"list": {
		{"navigate", "", "/list"}, {"type", `textbox "New item"`, "Buy milk"}, {"click", `button "Add"`, ""},
		{"click", `checkbox "Chore number 3"`, ""}, {"click", `checkbox "Buy milk"`, ""}, {"read", "", "16 items"},
	},
	"manual": {
		{"navigate", "", "/manual"}, {"click", `button "More on chapter 2"`, ""}, {"read", "", "Steep for 2 minutes"},
		{"click", `button "More on chapter 9"`, ""}, {"read", "", "Steep for 9 minutes"},
	},
}
