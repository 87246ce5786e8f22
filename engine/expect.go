package engine

import "context"

type expectedKey struct{}

// Expecting returns a context that tells a [Transcriber] which short answers are
// likely, such as "yes" or "7". A transcriber may ignore them. One that heeds them
// returns an answer as it is written here, and never for noise or other words.
func Expecting(ctx context.Context, answers []string) context.Context {
	return context.WithValue(ctx, expectedKey{}, answers)
}

// Expected returns the answers given to [Expecting], if any.
func Expected(ctx context.Context) []string {
	answers, _ := ctx.Value(expectedKey{}).([]string)
	return answers
}

// Commands describe the short orders that a user is likely to give. A word or
// two are easily misheard, so a [Transcriber] may listen again for one of these.
// Its methods are safe for concurrent use.
type Commands interface {
	// Sample returns some of them, as sentences.
	Sample() string

	// Judge reports whether text is word for word a command, and whether that is
	// harmless enough to be heard in other words.
	Judge(text string) (command, harmless bool)

	// Guesses returns a few harmless ones that text may be a slip for, as
	// sentences, the nearest first. It returns none if text is not in doubt.
	Guesses(text string) []string
}

type commandsKey struct{}

// Obeying returns a context that tells a [Transcriber] of commands, which may be nil.
func Obeying(ctx context.Context, c Commands) context.Context {
	return context.WithValue(ctx, commandsKey{}, c)
}

// Obeyed returns the commands given to [Obeying], or nil.
func Obeyed(ctx context.Context) Commands {
	c, _ := ctx.Value(commandsKey{}).(Commands)
	return c
}

type callKey struct{}

// Awaiting returns a context that tells a [Transcriber] of a call, such as a wake
// phrase, that may open any clause. One that heeds it spells the call as it is
// written here, and never makes it out of noise.
func Awaiting(ctx context.Context, call string) context.Context {
	return context.WithValue(ctx, callKey{}, call)
}

// Awaited returns the call given to [Awaiting], or "".
func Awaited(ctx context.Context) string {
	call, _ := ctx.Value(callKey{}).(string)
	return call
}
