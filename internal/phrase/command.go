// Package phrase knows what people say to a browser, in each language that has a table.
package phrase

// A Command is an utterance that needs no model.
type Command struct {
	Kind Kind

	// Text is the command's free part as it was said or typed, without the
	// punctuation and politeness around it. For PressKey it is a key or chord as
	// the press_key tool takes it.
	Text string

	Number int  // for Pick
	Exact  bool // the fixed words were those of the table, not a near miss
}

// A Kind is what a command asks for, and its key in the tables.
type Kind string

// The commands about the browser.
const (
	ScrollUp     Kind = "scroll_up"
	ScrollDown   Kind = "scroll_down"
	ScrollTop    Kind = "scroll_top"
	ScrollBottom Kind = "scroll_bottom"
	Back         Kind = "back"
	Forward      Kind = "forward"
	Reload       Kind = "reload"
	NewTab       Kind = "new_tab"
	NextTab      Kind = "next_tab"
	PreviousTab  Kind = "previous_tab"
	CloseTab     Kind = "close_tab"
	ReopenTab    Kind = "reopen_tab"
	SwitchTab    Kind = "switch_tab"    // Text is a title
	Open         Kind = "open"          // Text is a site, a bookmark, a tab or a link, or else for the model
	OpenBookmark Kind = "open_bookmark" // Text is a title
	Search       Kind = "search"        // Text is the query
	Find         Kind = "find"          // Text is what to find on the page
	FindNext     Kind = "find_next"
	ZoomIn       Kind = "zoom_in"
	ZoomOut      Kind = "zoom_out"
	ZoomReset    Kind = "zoom_reset"
	Play         Kind = "play"
	Pause        Kind = "pause"
	Click        Kind = "click" // Text is a label
	ShowNumbers  Kind = "show_numbers"
	HideNumbers  Kind = "hide_numbers"
	Pick         Kind = "pick" // "seven", "number 7", "click seven"; Text is the number as it was said
	PressKey     Kind = "press_key"
	NextField    Kind = "next_field"
	PriorField   Kind = "previous_field"
	Undo         Kind = "undo"
	Redo         Kind = "redo"
	Copy         Kind = "copy"
	Paste        Kind = "paste"
	SelectAll    Kind = "select_all"
)

// The commands about the agent.
const (
	Stop           Kind = "stop"
	Repeat         Kind = "repeat"
	Faster         Kind = "faster"
	Slower         Kind = "slower"
	NormalSpeed    Kind = "normal_speed"
	Help           Kind = "help"
	StopListening  Kind = "stop_listening"
	Sleep          Kind = "sleep"
	StartDictation Kind = "start_dictation"
	ReadPage       Kind = "read_page"
	ReadSelection  Kind = "read_selection"
	ReadThis       Kind = "read_this" // the selection if there is one, or else the page
	GoOn           Kind = "go_on"     // "go on", "continue", "keep reading"
	Skip           Kind = "skip"      // "skip", "next sentence"
	SkipBack       Kind = "skip_back"
)

// An Edit is one step of dictation.
type Edit struct {
	Kind EditKind

	// Text is what to insert, with spoken punctuation, line breaks, spelling and the
	// user's vocabulary worked in; or the words to replace.
	Text string

	With string // for Replace
}

// An EditKind is what an [Edit] does.
type EditKind int

// The kinds of edit.
const (
	Insert  EditKind = iota
	Scratch          // take back the last insertion
	Replace
	Finish // stop dictating
)
