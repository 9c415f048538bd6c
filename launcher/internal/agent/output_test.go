package agent

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

func recorder() (*lineBuffer, *[]string) {
	var sent []string
	return &lineBuffer{send: func(lines []byte) { sent = append(sent, string(lines)) }}, &sent
}

func (b *lineBuffer) write(data []byte, now time.Time) {
	for len(data) > 0 {
		n := copy(b.room(), data)
		b.add(n, now)
		data = data[n:]
	}
}

func TestOnlyWholeLinesAreSent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, sent := recorder()
		writes := rapid.SliceOf(rapid.StringMatching(`[a\r\n]{0,9}`)).Draw(t, "writes")
		for _, text := range writes {
			b.write([]byte(text), time.Time{})
		}
		if slices.ContainsFunc(*sent, func(s string) bool { return !strings.HasSuffix(s, "\n") }) ||
			bytes.Contains(b.held, []byte("\n")) || strings.Join(*sent, "")+string(b.held) != strings.Join(writes, "") {
			t.Fatalf("sent %q and holds %q", *sent, b.held)
		}
	})
}

func TestProgressBarShows(t *testing.T) {
	b, sent := recorder()
	for i, text := range []string{"\r1%", "\r2%", "\r3%", "\r4%"} {
		b.write([]byte(text), time.Time{}.Add(time.Duration(i)*promptDelay/2))
	}
	if !slices.Equal(*sent, []string{"\r1%\r2%\r"}) {
		t.Errorf("sent %q", *sent)
	}
}

func TestEndlessLineIsSentInParts(t *testing.T) {
	b, sent := recorder()
	b.write(make([]byte, agentproto.MaxData+5), time.Time{})
	if len(*sent) != 1 || len((*sent)[0]) != agentproto.MaxData || len(b.held) != 5 {
		t.Errorf("sent %d parts and holds %d bytes", len(*sent), len(b.held))
	}
}
