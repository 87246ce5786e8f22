package localmodel

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
)

const maxVocabularySize = 64 << 20

// A format is a way to lay out a chat, known by the special tokens that a model has for it.
type format struct {
	tokens   []string
	stop     string
	template string
}

// formats are in Ollama's template language, the most particular first.
var formats = []format{
	{[]string{"<|im_start|>", "<tool_call>"}, "<|im_end|>", `{{ if or .System .Tools }}<|im_start|>system
{{ .System }}
{{- if .Tools }}

You can call these functions:
<tools>
{{- range .Tools }}
{"type": "function", "function": {{ .Function }}}
{{- end }}
</tools>

To call one, write:
<tool_call>
{"name": <function-name>, "arguments": <args-json-object>}
</tool_call>
{{- end }}<|im_end|>
{{ end }}
{{- range .Messages }}
{{- if eq .Role "tool" }}<|im_start|>user
<tool_response>
{{ .Content }}
</tool_response><|im_end|>
{{ else if ne .Role "system" }}<|im_start|>{{ .Role }}
{{ .Content }}
{{- if .ToolCalls }}<tool_call>
{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
{{ end }}</tool_call>
{{- end }}<|im_end|>
{{ end }}
{{- end }}<|im_start|>assistant
`},
	{[]string{"<|im_start|>"}, "<|im_end|>", `{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
`},
	{[]string{"<|start_header_id|>"}, "<|eot_id|>", `{{ range .Messages }}<|start_header_id|>{{ .Role }}<|end_header_id|>

{{ .Content }}<|eot_id|>{{ end }}<|start_header_id|>assistant<|end_header_id|>

`},
	{[]string{"<start_of_turn>"}, "<end_of_turn>", `{{ range .Messages }}<start_of_turn>{{ if eq .Role "assistant" }}model{{ else }}user{{ end }}
{{ .Content }}<end_of_turn>
{{ end }}<start_of_turn>model
`},
}

// mendTemplate gives a new model a chat template. Ollama cannot run the
// repository's own, and replaces only those that closely match one that it knows.
func (o Ollama) mendTemplate(ctx context.Context, model string) error {
	api, err := o.api()
	if err != nil {
		return err
	}
	resp, err := api.PostJSON(ctx, "api/show", map[string]any{"model": model, "verbose": true}, maxVocabularySize)
	if err != nil {
		return err
	}
	defer resp.Close()
	var shown struct {
		Template, Modelfile string
		Capabilities        []string
		Info                struct {
			Tokens []string `json:"tokenizer.ggml.tokens"`
		} `json:"model_info"`
	}
	if err := resp.Decode(&shown); err != nil {
		return err
	}
	if slices.Contains(shown.Capabilities, "tools") || strings.Contains(shown.Modelfile, "\nRENDERER ") {
		return nil
	}
	hasTemplate := strings.TrimSpace(shown.Template) != "{{ .Prompt }}"
	for _, f := range formats {
		lacksToken := slices.ContainsFunc(f.tokens, func(token string) bool { return !slices.Contains(shown.Info.Tokens, token) })
		if lacksToken || hasTemplate && !strings.Contains(f.template, ".Tools") {
			continue
		}
		request := map[string]any{"model": model, "from": model, "template": f.template, "parameters": map[string]any{"stop": []string{f.stop}}}
		return o.job(ctx, "api/create", request, func(status) {})
	}
	if hasTemplate {
		return nil
	}
	name, _ := json.Marshal(map[string]string{"model": model})                    // a string always encodes
	_, _, _ = o.send(ctx, http.MethodDelete, "api/delete", bytes.NewReader(name)) // left there, it would be chosen and would babble
	return errors.New("It is not a chat model, or lays out a chat in a way that neither Ollama nor VoiceAgent knows. Choose another.")
}
