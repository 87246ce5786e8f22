package main

import (
	"os"
	"testing"
)

func TestTheExtensionsTypesAreCurrent(t *testing.T) {
	committed, err := os.ReadFile("../../../extension/src/protocol.gen.ts")
	if err != nil {
		t.Fatal(err)
	}
	if string(committed) != generate() {
		t.Error("protocol.gen.ts is out of date; run: go generate ./internal/protocol")
	}
}
