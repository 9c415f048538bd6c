package tso

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// A litmus is the state of one test of the memory model: two shared words, and four registers into
// which the threads load.
type litmus struct {
	x, y Word
	r    [4]uint64
}

func TestLitmus(t *testing.T) {
	for name, test := range map[string]struct {
		threads   func(l *litmus) []func()
		registers int
		want      string // every possible outcome, with a digit for each register
	}{
		"a load passes a store": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1); l.r[0] = l.y.Load() },
				func() { l.y.Move(1); l.r[1] = l.x.Load() },
			}
		}, 2, "00 01 10 11"},
		"one fence is not enough": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1); Fence(); l.r[0] = l.y.Load() },
				func() { l.y.Move(1); l.r[1] = l.x.Load() },
			}
		}, 2, "00 01 10 11"},
		"a load passes neither a fence nor a locked store": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1); Fence(); l.r[0] = l.y.Load() },
				func() { l.y.Store(1); l.r[1] = l.x.Load() },
			}
		}, 2, "01 10 11"},
		"any locked instruction is a fence": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1); new(Word).Or(0); l.r[0] = l.y.Load() },
				func() { l.y.Move(1); new(Word).CompareAndSwap(1, 2); l.r[1] = l.x.Load() },
			}
		}, 2, "01 10 11"},
		"stores stay in order, and so do loads": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1); l.y.Move(1) },
				func() { l.r[0] = l.y.Load(); l.r[1] = l.x.Load() },
			}
		}, 2, "00 01 11"},
		"a store does not pass a load": {func(l *litmus) []func() {
			return []func(){
				func() { l.r[0] = l.x.Load(); l.y.Move(1) },
				func() { l.r[1] = l.y.Load(); l.x.Move(1) },
			}
		}, 2, "00 01 10"},
		"a thread sees its own latest store early": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1); l.x.Move(2); l.r[0] = l.x.Load(); l.r[1] = l.y.Load() },
				func() { l.y.Move(1); l.r[2] = l.y.Load(); l.r[3] = l.x.Load() },
			}
		}, 4, "2010 2011 2012 2110 2111 2112"},
		"either store may be the last": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1); l.y.Add(1) },
				func() { l.x.Store(2); l.y.Add(1) },
				func() { l.r[0] = l.y.Load(); l.r[1] = l.x.Load() },
			}
		}, 2, "00 01 02 11 12 21 22"},
		"all see independent stores in one order": {func(l *litmus) []func() {
			return []func(){
				func() { l.x.Move(1) },
				func() { l.y.Move(1) },
				func() { l.r[0] = l.x.Load(); l.r[1] = l.y.Load() },
				func() { l.r[2] = l.y.Load(); l.r[3] = l.x.Load() },
			}
		}, 4, "0000 0001 0010 0011 0100 0101 0110 0111 1000 1001 1011 1100 1101 1110 1111"},
		"updates are atomic": {func(l *litmus) []func() {
			return []func(){
				func() { l.r[0] = l.x.Add(2) },
				func() { l.r[1] = l.x.Swap(1) },
			}
		}, 2, "22 30"},
	} {
		outcomes := map[string]bool{}
		Verify(t, func() Program {
			l := new(litmus)
			return Program{test.threads(l), func() error {
				outcomes[strings.ReplaceAll(strings.Trim(fmt.Sprint(l.r[:test.registers]), "[]"), " ", "")] = true
				return nil
			}}
		})
		if got := strings.Join(slices.Sorted(maps.Keys(outcomes)), " "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestALostWakeUpIsADeadlock(t *testing.T) {
	for _, test := range []struct {
		fence, recheck bool
		want           error
	}{{true, true, nil}, {false, true, ErrDeadlock}, {true, false, ErrDeadlock}} {
		_, err := Explore(func() Program {
			var work, asleep Word
			var doorbell Doorbell
			return Program{Threads: []func(){
				func() {
					work.Move(1)
					if test.fence {
						Fence()
					}
					if asleep.Load() != 0 {
						doorbell.Ring()
					}
				},
				func() {
					for work.Load() == 0 {
						asleep.Store(1)
						if !test.recheck || work.Load() == 0 {
							doorbell.Sleep()
						}
					}
				},
			}}
		})
		if !errors.Is(err, test.want) || err != nil && !strings.Contains(err.Error(), "thread 1: stores 0x1 at litmus_test.go:") {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestOtherFailuresAreReported(t *testing.T) {
	var word Word
	for want, p := range map[string]Program{
		"panicked: oops": {Threads: []func(){func() { word.Load(); panic("oops") }}},
		"wrong":          {Check: func() error { return errors.New("wrong") }},
		"never ends": {Threads: []func(){func() {
			for word.Load() == 0 {
				Fence()
			}
		}}},
	} {
		if _, err := Explore(func() Program { return p }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
