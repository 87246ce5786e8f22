package toolbox

import "context"

// Glance returns a function that gives what the active tab shows, for [voice.Settings.Glance].
func Glance(runner Runner) func(context.Context) string { return nil }
