package chat

import (
	"encoding/json"
	"reflect"
	"testing"
)

// Users' stores hold these names, so none can change. A new field is added here.
const (
	storedFile    = `{"id":"f","kind":"file","name":"a.png","media_type":"image/png","address":"https://a.example/","bytes":3,"notice":"Cut."}`
	storedDetails = `{"state":"stopped","command":true,"unanswered":true,"replaced":true,"tab_hidden":true,"steps":[` +
		`{"tool":"click","site":"a.example","state":"done","outcome":"Clicked.","account":"Send","approval":"approved","acted":true,"arguments":"{}","fingerprint":"0a"},` +
		`{"tool":"type","state":"running"},{"tool":"find","state":"failed"}],"attached":[` + storedFile + `],"made":[` + storedFile + `]}`
	storedMessages = `[{"role":"user","text":"Send it","attached":"A file"},` +
		`{"role":"assistant","calls":[{"id":"1","name":"click","arguments":"{}"}],"opaque":{"signature":"s"}},` +
		`{"role":"tool","text":"Clicked.","call_id":"1"}]`
)

func TestEveryStoredFieldIsReadAndWritten(t *testing.T) {
	var d details
	must(t, json.Unmarshal([]byte(storedDetails), &d))
	if again, err := json.Marshal(d); string(again) != storedDetails {
		t.Errorf("the details come back as %s, %v", again, err)
	}
	if states := [...]state{d.State, d.Steps[0].State, d.Steps[1].State, d.Steps[2].State}; states != [...]state{stopped, done, running, failed} {
		t.Errorf("the states are %q", states)
	}
	for _, filled := range []any{d, d.Steps[0], d.Made[0]} {
		for field, value := range reflect.ValueOf(filled).Fields() {
			if value.IsZero() {
				t.Errorf("the sample has no %T.%s", filled, field.Name)
			}
		}
	}

	messages, _ := decodeMessages([]byte(storedMessages))
	if again, err := encodeMessages(messages); string(again) != storedMessages {
		t.Errorf("the messages come back as %s, %v", again, err)
	}
}
