package tools_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/voiceagent/voiceagent/tools"
)

func ExampleDefine() {
	type arguments struct {
		Text string `json:"text" jsonschema:"The text to count"`
	}
	count := tools.Define(
		tools.Spec{Name: "count_words", Description: "Count the words in a text.", ReadOnly: true},
		func(_ context.Context, args arguments) (tools.Plan, error) {
			return tools.Plan{Do: func(context.Context) (string, error) {
				return fmt.Sprint(len(strings.Fields(args.Text))), nil
			}}, nil
		})

	registry := tools.NewRegistry(nil, count)
	result, err := registry.Run(context.Background(), tools.Call{Name: "count_words", Arguments: `{"text":"to be or not"}`})
	fmt.Println(result.Text, err)
	// Output: 4 <nil>
}
