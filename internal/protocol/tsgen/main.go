// Command tsgen writes the protocol's TypeScript types to the file that its argument names.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/voiceagent/voiceagent/internal/protocol"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: tsgen FILE")
	}
	if err := os.WriteFile(os.Args[1], []byte(generate()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func generate() string {
	types := interfaces{}
	var out strings.Builder
	out.WriteString("// Code generated from internal/protocol by go generate. DO NOT EDIT.\n\n")
	fmt.Fprintf(&out, "export const hostName = %q;\n\nexport type None = Record<string, never>;\n", protocol.HostName)

	signatures := slices.SortedFunc(slices.Values(protocol.Signatures), func(a, b protocol.Signature) int {
		return strings.Compare(a.Name, b.Name)
	})
	for _, side := range []protocol.Side{protocol.Host, protocol.Extension} {
		var methods, notifications strings.Builder
		for _, s := range signatures {
			switch {
			case s.Side != side:
			case s.Result == nil:
				fmt.Fprintf(&notifications, "  %q: %s;\n", s.Name, types.name(s.Params))
			default:
				fmt.Fprintf(&methods, "  %q: { params: %s; result: %s };\n", s.Name, types.name(s.Params), types.name(s.Result))
			}
		}
		fmt.Fprintf(&out, "\nexport interface %sMethods {\n%s}\n", side, &methods)
		fmt.Fprintf(&out, "\nexport interface %sNotifications {\n%s}\n", side, &notifications)
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		fmt.Fprintf(&out, "\nexport interface %s {\n%s}\n", name, types[name])
	}
	return out.String()
}

// interfaces collects the body of each struct type that has been named.
type interfaces map[string]string

func (all interfaces) name(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Int, reflect.Int64, reflect.Float64:
		return "number"
	case reflect.Pointer:
		return all.name(t.Elem())
	case reflect.Map:
		return fmt.Sprintf("Record<string, %s>", all.name(t.Elem()))
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "string" // base64
		}
		return all.name(t.Elem()) + "[]"
	case reflect.Struct:
		if _, seen := all[t.Name()]; !seen && t.NumField() > 0 {
			all[t.Name()] = "" // ends the recursion of a type that holds itself
			all[t.Name()] = all.body(t)
		}
		return t.Name()
	default:
		panic("tsgen: no TypeScript type for " + t.String())
	}
}

func (all interfaces) body(t reflect.Type) string {
	var out strings.Builder
	for field := range t.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if option != "" {
			name += "?"
		}
		typ := all.name(field.Type)
		if enum, ok := field.Tag.Lookup("enum"); ok {
			values := strings.Split(enum, ",")
			for i, v := range values {
				values[i] = strconv.Quote(v)
			}
			typ = strings.Join(values, " | ")
		}
		fmt.Fprintf(&out, "  %s: %s;\n", name, typ)
	}
	return out.String()
}
