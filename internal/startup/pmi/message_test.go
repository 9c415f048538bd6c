package pmi

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLinesAsServersWriteThem(t *testing.T) {
	for line, want := range map[string]string{
		"cmd=get_result rc=0 msg=success value=a=b\n":              "a=b",
		"cmd=get_result  value=(vector,(0,1,1)) found=TRUE \r\n":   "(vector,(0,1,1))",
		"cmd=get_result rc=-1 msg=key_x_not_found value=unknown\n": "key_x_not_found",
		"cmd=get_result rc=1\n":                                    "the launcher answered get_result with error 1",
		"cmd=get_result rc=1 msg=100%\n":                           "100%",
	} {
		m, err := newReader(strings.NewReader(line)).next()
		must(t, err)
		got := m.get("value")
		if err := m.failure(); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
}

func TestCutLineIsNoMessage(t *testing.T) {
	const line = "cmd=abort exitcode=12\n"
	for n := range len(line) {
		if m, err := newReader(strings.NewReader(line[:n])).next(); !errors.Is(err, io.EOF) {
			t.Errorf("%q gave %v, %v", line[:n], m, err)
		}
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p))), nil
}

func TestEndlessMessageIsRefused(t *testing.T) {
	for _, text := range []endless{"cmd=put ", "mcmd=spawn\n"} {
		if _, err := newReader(text).next(); !errors.Is(err, errTooLong) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestMappingOfUsualPlacements(t *testing.T) {
	for want, hosts := range map[string][]int{
		"(vector,(0,1,1))":         {0, 0, 0},
		"(vector,(0,3,2))":         {0, 0, 1, 1, 2, 2},
		"(vector,(0,3,1))":         {0, 1, 2, 0, 1, 2, 0},
		"(vector,(0,2,2),(2,1,1))": {0, 0, 1, 1, 2},
	} {
		if got := FormatMapping(hosts); got != want {
			t.Errorf("%v gave %s, want %s", hosts, got, want)
		}
	}
}

func TestMappingRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hosts := rapid.SliceOfN(rapid.IntRange(0, 3), 4, 60).Draw(t, "hosts")
		if got, err := ParseMapping(FormatMapping(hosts), len(hosts)); err != nil || !slices.Equal(got, hosts) {
			t.Fatalf("%s gave %v, %v", FormatMapping(hosts), got, err)
		}
	})
}

func FuzzMapping(f *testing.F) {
	for _, seed := range []string{"(vector,(0,2,2),(2,1,1))", "(vector)", "(vector,(0,0,0))", "(vector,(7,9223372036854775807,1))"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const size = 8
		hosts, err := ParseMapping(text, size)
		if err == nil && (len(hosts) != size || slices.Min(hosts) < 0 || slices.Max(hosts) >= size) {
			t.Errorf("got %v", hosts)
		}
	})
}

func FuzzMessage(f *testing.F) {
	f.Add("cmd=put kvsname=a key=b value=c=d\n")
	f.Add("mcmd=spawn\nnprocs=1\narg1=two words\nendcmd\n")
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || len(text) > maxTextBytes {
			t.Skip()
		}
		if m, err := newReader(strings.NewReader(text)).next(); err == nil {
			if again, err := parseMessage(string(m.line())); err != nil || !slices.Equal(m, again) {
				t.Errorf("%q became %q, %v", m, again, err)
			}
		}
		m, err := newReader(strings.NewReader(string(errorAnswer("x", text).line()))).next()
		if err != nil || m.failure().Error() != text {
			t.Errorf("free text became %q, %v", m, err)
		}
	})
}
