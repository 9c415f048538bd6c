package handshake

import (
	"bytes"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
)

func rankOf(rank int) Identity {
	return Identity{Rank: rank, Size: 4, Secret: [32]byte([]byte("thirty-two bytes of a job secret"))}
}

// A tap records what its side writes, and flips the bit at flip.
type tap struct {
	net.Conn
	wrote []byte
	flip  int
}

func (t *tap) Write(p []byte) (int, error) {
	start := len(t.wrote)
	t.wrote = append(t.wrote, p...)
	if i := t.flip / 8; t.flip >= 0 && start <= i && i < len(t.wrote) {
		t.wrote[i] ^= 1 << (t.flip % 8)
	}
	return t.Conn.Write(t.wrote[start:])
}

type meeting struct {
	caller, callee         Identity
	wanted                 int
	calleeVersion          uint32
	callerFlip, calleeFlip int
}

func ordinary() meeting { return meeting{rankOf(1), rankOf(2), 2, WireVersion, -1, -1} }

type result struct {
	peer                     int
	callerErr, calleeErr     error
	callerWrote, calleeWrote []byte
}

func (m meeting) hold() (r result) {
	left, right := net.Pipe()
	caller, callee := &tap{Conn: left, flip: m.callerFlip}, &tap{Conn: right, flip: m.calleeFlip}
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.callerErr = m.caller.Initiate(caller, m.wanted)
		_ = caller.Close()
	}()
	r.peer, r.calleeErr = m.callee.respond(callee, m.calleeVersion)
	_ = callee.Close()
	<-done
	r.callerWrote, r.calleeWrote = caller.wrote, callee.wrote
	return r
}

func TestRanksRecogniseEachOther(t *testing.T) {
	r := ordinary().hold()
	if r.callerErr != nil || r.calleeErr != nil || r.peer != 1 {
		t.Fatalf("peer %d, errors %v and %v", r.peer, r.callerErr, r.calleeErr)
	}
	secret := rankOf(0).Secret
	if bytes.Contains(append(r.callerWrote, r.calleeWrote...), secret[:8]) {
		t.Error("the secret is on the wire")
	}
}

func TestBothSidesLearnWhatIsWrong(t *testing.T) {
	for _, test := range []struct {
		name   string
		change func(*meeting)
		want   error
		text   string
	}{
		{"secret", func(m *meeting) { m.callee.Secret[31]++ }, ErrWrongJob, "another job"},
		{"rank", func(m *meeting) { m.wanted = 3 }, ErrWrongRank, "rank 2"},
		{"own address", func(m *meeting) { m.callee.Rank = 1 }, ErrWrongRank, "rank 1"},
		{"version", func(m *meeting) { m.calleeVersion = 77 }, ErrMismatch, "rank 2 has wire version 77"},
		{"size", func(m *meeting) { m.callee.Size = 9 }, ErrMismatch, "same size"},
		{"version of a stranger", func(m *meeting) { m.calleeVersion = 77; m.callee.Secret[0]++ }, ErrWrongJob, "another job"},
	} {
		m := ordinary()
		test.change(&m)
		r := m.hold()
		for _, err := range []error{r.callerErr, r.calleeErr} {
			if !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.text) {
				t.Errorf("%s: got %v, want %v with %q", test.name, err, test.want, test.text)
			}
		}
	}
}

func TestRankOutsideTheJobIsRefused(t *testing.T) {
	for _, rank := range []int{-1, 4} {
		m := ordinary()
		m.caller.Rank = rank
		if r := m.hold(); !errors.Is(r.calleeErr, ErrWrongRank) {
			t.Errorf("rank %d: %v", rank, r.calleeErr)
		}
	}
}

func TestEveryBitIsBound(t *testing.T) {
	for bit := range 8 * len(ordinary().hold().callerWrote) {
		up, down := ordinary(), ordinary()
		up.callerFlip, down.calleeFlip = bit, bit
		if up.hold().calleeErr == nil || down.hold().callerErr == nil {
			t.Fatalf("a change to bit %d went unnoticed", bit)
		}
	}
}

type script struct {
	io.Reader
	io.Writer
}

func TestReflectionFails(t *testing.T) {
	var loop bytes.Buffer
	if err := rankOf(1).Initiate(&loop, 1); !errors.Is(err, ErrWrongJob) {
		t.Errorf("a rank that hears only its own echo got %v", err)
	}
}

// The seeds are replays of a real handshake, whole and cut short.
func FuzzNobodyPassesWithoutTheSecret(f *testing.F) {
	r := ordinary().hold()
	for n := range len(r.callerWrote) + 1 {
		f.Add(r.callerWrote[:n])
		f.Add(r.calleeWrote[:n])
	}
	f.Add([]byte("SSH-2.0-OpenSSH_9.2\r\n"))
	f.Fuzz(func(t *testing.T, input []byte) {
		_, calleeErr := rankOf(2).Respond(script{bytes.NewReader(input), io.Discard})
		callerErr := rankOf(1).Initiate(script{bytes.NewReader(input), io.Discard}, 2)
		for _, err := range []error{calleeErr, callerErr} {
			if err == nil || errors.Is(err, ErrMismatch) || errors.Is(err, ErrWrongRank) {
				t.Errorf("input was taken for a member of the job: %v", err)
			}
		}
	})
}
