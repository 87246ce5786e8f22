package double

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A shape checks one decoded JSON value.
type shape func(any) error

// A schema gives the shapes of an object's fields. A name that ends in "!" is
// required. Other fields are refused, even where the real service would ignore
// them, because a misspelt option is a fault either way.
type schema map[string]shape

func (s schema) with(more schema) schema {
	merged := maps.Clone(s)
	maps.Copy(merged, more)
	return merged
}

func where[T any](want string, ok func(T) bool) shape {
	return func(v any) error {
		if t, is := v.(T); !is || !ok(t) {
			return fmt.Errorf("got %.60q, want %s", fmt.Sprint(v), want)
		}
		return nil
	}
}

func always[T any](T) bool { return true }

var (
	text      = where("a string", always[string])
	boolean   = where("a boolean", always[bool])
	number    = where("a number", always[float64])
	anyObject = where("an object", always[obj])
	anything  = shape(func(any) error { return nil })
	filled    = where("some text", func(s string) bool { return strings.TrimSpace(s) != "" })
	count     = where("a positive integer", func(n float64) bool { return n > 0 && n == math.Trunc(n) })
)

func textUpTo(n int) shape {
	return where(fmt.Sprintf("at most %d characters", n), func(s string) bool { return utf8.RuneCountInString(s) <= n })
}

func matching(pattern string) shape {
	return where("a match for "+pattern, regexp.MustCompile(pattern).MatchString)
}

func oneOf(values ...string) shape {
	return where("one of "+strings.Join(values, ", "), func(s string) bool { return slices.Contains(values, s) })
}

func nullable(s shape) shape {
	return func(v any) error {
		if v == nil {
			return nil
		}
		return s(v)
	}
}

func either(a, b shape) shape {
	return func(v any) error {
		if a(v) == nil {
			return nil
		}
		return b(v)
	}
}

func list(item shape) shape {
	return func(v any) error {
		items, ok := v.([]any)
		if !ok {
			return errors.New("want an array")
		}
		for i, v := range items {
			if err := item(v); err != nil {
				return fmt.Errorf("%d: %w", i, err)
			}
		}
		return nil
	}
}

func filledList(item shape) shape {
	return func(v any) error {
		if items, ok := v.([]any); ok && len(items) == 0 {
			return errors.New("want at least one item")
		}
		return list(item)(v)
	}
}

func object(fields schema) shape {
	return func(v any) error {
		o, ok := v.(obj)
		if !ok {
			return errors.New("want an object")
		}
		for name := range fields {
			if name, required := strings.CutSuffix(name, "!"); required && o[name] == nil {
				return fmt.Errorf("%s is required", name)
			}
		}
		for name, value := range o {
			check := fields[name]
			if check == nil {
				check = fields[name+"!"]
			}
			if check == nil {
				return fmt.Errorf("unknown field %s", name)
			}
			if err := check(value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	}
}

func tooLarge(err error) bool { return errors.As(err, new(*http.MaxBytesError)) }

func unreadable(err error) *refusal {
	if tooLarge(err) {
		return violate("the body is over 25 MB").withStatus(http.StatusRequestEntityTooLarge)
	}
	return violate("%v", err)
}
