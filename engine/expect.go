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
