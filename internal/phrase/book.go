package phrase

import "fmt"

// A Book is the phrases of the user's language. It is safe for concurrent use.
type Book struct{ language string }

// For returns the book for a language code, or English if that has no table.
// With others, for a user who has set no language, the other tables' phrases count too.
func For(language string, others bool) *Book { return &Book{language} }

// Match returns the command that the whole of an utterance is, if any.
func (b *Book) Match(utterance string) (Command, bool) { return Command{}, false }

// Dictate reads an utterance as dictation. vocabulary is the user's own terms.
func (b *Book) Dictate(utterance string, vocabulary []string) []Edit { return nil }

// Examples returns a few phrases to suggest for a kind, such as "click …".
func (b *Book) Examples(kind Kind) []string { return nil }

// Say returns a line in the book's language.
func (b *Book) Say(line Line, args ...any) string { return fmt.Sprintf(line["en"], args...) }

// After finds a wake phrase anywhere in an utterance, allowing for near misses
// in sound, and returns what follows it.
func After(wakePhrase, utterance string) (rest string, found bool) { return "", false }

// Likeness says how surely what was said names a label or title: 1 for the same
// words, whatever their case, accents and punctuation; less for a near miss in
// sound or for some of its words; 0 if it does not.
func Likeness(said, label string) float64 { return 0 }
