package tools

// An Edit is the intent to change what a page shows or a field holds: typing,
// choosing, dragging, hovering, or a key that activates nothing.
type Edit struct {
	// Control is the field, or what is dropped on. The gate judges it where a
	// change alone may commit something.
	Control Click

	Kind  string // "type", "select", "check", "drag", "hover" or "key"
	Value string // the option's label, or the key with its modifiers; never typed text
}

// A Look is the intent to move about without changing anything: scrolling,
// highlighting, going back, switching tabs. A read-only site allows it.
type Look struct{}

// A Reply is the intent to accept a page's alert, confirm or prompt. Dismissing one is a [Look].
type Reply struct {
	Site    string
	Kind    string // "alert", "confirm", "prompt" or "beforeunload"
	Message string
}

// An Upload is the intent to give a page some of the user's files.
type Upload struct {
	Site  string
	Paths []string // absolute
}

// A Discard is the intent to close or reload a tab.
type Discard struct {
	Site    string
	Title   string
	Unsaved bool // it holds typing that would be lost
}

func (Edit) judge(Call) verdict    { return verdict{} }
func (Look) judge(Call) verdict    { return verdict{} }
func (Reply) judge(Call) verdict   { return verdict{question: "Answer the page's question?"} }
func (Upload) judge(Call) verdict  { return verdict{question: "Upload the files?"} }
func (Discard) judge(Call) verdict { return verdict{} }
