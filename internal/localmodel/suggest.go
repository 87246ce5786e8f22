package localmodel

import "github.com/pbnjay/memory"

// A Suggestion is a model in Ollama's library that calls tools.
type Suggestion struct {
	Name  string
	Bytes int64 // to download
}

// Suggest returns the best model that leaves room for a browser in this machine's memory.
func Suggest() (Suggestion, bool) { return suggestFor(memory.TotalMemory()) }

// suggestFor offers nothing larger than four billion weights, whatever the
// memory: without a graphics card a larger model answers too slowly for speech.
func suggestFor(memory uint64) (Suggestion, bool) {
	// A system reports somewhat less than is fitted, and zero if it cannot tell.
	switch {
	case memory >= 7e9:
		return Suggestion{"qwen3:4b-instruct", 2500e6}, true
	case memory >= 5e9, memory == 0:
		return Suggestion{"qwen3:1.7b", 1400e6}, true
	case memory >= 3e9:
		return Suggestion{"qwen3:0.6b", 520e6}, true
	default:
		return Suggestion{}, false
	}
}
