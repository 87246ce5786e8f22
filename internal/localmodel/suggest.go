package localmodel

import (
	"fmt"

	"github.com/pbnjay/memory"
)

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

// Holds refuses weights that are larger than the memory of a server on this machine.
// The name of a hosted service's model may also be that of a vast repository.
func (o Ollama) Holds(bytes int64) error {
	have := float64(memory.TotalMemory())
	if have == 0 || float64(bytes) <= have || !o.Startable() {
		return nil
	}
	return fmt.Errorf("Its files come to %.0f GB, and this machine has %.0f GB of memory. Set reason.model to a smaller model, or to \"\" for one that fits.", float64(bytes)/1e9, have/1e9)
}
