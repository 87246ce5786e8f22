package phrase

import (
	"strings"
	"testing"
)

func TestAfterFindsTheWakePhrase(t *testing.T) {
	for _, c := range []struct{ wake, said, rest string }{
		{"hey browser", "Hey browser.", ""},
		{"hey browser", "Hey, Browser, open example.com.", "open example.com."},
		{"hey browser", "and that was the news hey browser pause", "pause"},
		{"hey browser", "Hey, Bowser! Scroll down", "Scroll down"},
		{"hey browser", "Hay brouser go back", "go back"},
		{"hey browser", "Heybrowser", ""},
		{"hey browser", "A browser, go back.", "go back."},
		{"hey browser", "A browser scroll down.", "scroll down."},
		{"Oye, navegador", "Oye navegador, ¿qué hora es?", "¿qué hora es?"},
		{"computer", "Computer: lights", "lights"},
		{"привет браузер", "Привет, браузер! Назад", "Назад"},
		{"你好浏览器", "你好浏览器，返回", "返回"},
	} {
		if rest, found := For("en", true).After(c.wake, c.said); !found || rest != c.rest {
			t.Errorf("After(%q, %q) = %q, %t; want %q", c.wake, c.said, rest, found, c.rest)
		}
	}
}

func TestAfterIgnoresOtherTalk(t *testing.T) {
	const talk = "The browser.|My browser is slow|A browser is a program.|Open a browser, then wait|browser|Hey!|Hey brother|They browse a lot|" +
		"Hey, browse the shop|Her browser crashed|He browses|Any browser will do|Web browser|grey trousers|Hey, browsers are slow|Hey, Bruce|" +
		"A browser opens tabs|A browser search is slow|Open a browser, go back|"
	for said := range strings.SplitSeq(talk, "|") {
		if _, found := For("en", true).After("hey browser", said); found {
			t.Errorf("%q wakes it", said)
		}
	}
	if _, found := For("en", true).After("computer", "Commuter trains are late."); found {
		t.Error("a commuter wakes it")
	}
	if _, found := For("en", true).After(" ! ", "anything"); found {
		t.Error("a phrase with no words wakes it")
	}
}
