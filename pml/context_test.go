package pml

import (
	"errors"
	"testing"
)

// closedContexts is a Supervisor that counts how often it is asked.
type closedContexts struct {
	closed map[uint64]error
	asked  int
}

func (*closedContexts) Noted(*PML, int, []byte) {}
func (*closedContexts) Doubt(uint64) error      { return nil }

func (c *closedContexts) Ended(context uint64) (int32, error) {
	c.asked++
	return AnyTag, c.closed[context]
}

func TestAnAbortedContextDoesNotSlowOthers(t *testing.T) {
	supervisor, why := &closedContexts{closed: map[uint64]error{}}, errors.New("revoked")
	w := newWorld(t, 2, 1, Config{Supervisor: supervisor})
	exchange := func(context uint64) error {
		send, receive := w.ranks[0].Send(Envelope{context, 1, 0}, plain([]byte{1}), false), w.ranks[1].Receive(Envelope{context, 0, 0}, plain([]byte{0}))
		w.runUntilIdle()
		return errors.Join(w.take(0, send).Err, w.take(1, receive).Err)
	}
	if err := errors.Join(exchange(0), exchange(4)); err != nil {
		t.Fatal(err)
	}
	supervisor.closed[0] = why
	for _, p := range w.ranks {
		p.AbortContext(0, AnyTag, why)
	}
	if err := exchange(0); !errors.Is(err, why) {
		t.Errorf("in the aborted context: %v", err)
	}
	supervisor.asked = 0
	if err := exchange(4); err != nil || supervisor.asked != 0 || !w.ranks[0].openContexts.has(4) || !w.ranks[1].openContexts.has(4) {
		t.Errorf("another context left the fast path: %v, after %d lookups", err, supervisor.asked)
	}
}

func TestEveryContextCanEnd(t *testing.T) {
	w, why := newWorld(t, 1, 1, Config{}), errors.New("ended")
	for _, context := range []uint64{0, 1, 255, 256, 1<<64 - 1} {
		w.ranks[0].Ban(context, AnyTag, why)
		if err := w.take(0, w.ranks[0].Receive(Envelope{Context: context}, plain(nil))).Err; !errors.Is(err, why) {
			t.Errorf("a receive in context %d gave %v", context, err)
		}
	}
}

func TestAClosedContextKeepsNothing(t *testing.T) {
	supervisor, why := &closedContexts{closed: map[uint64]error{}}, errors.New("freed")
	w := newWorld(t, 2, 1, Config{})
	p := w.ranks[1]
	p.config.Supervisor = supervisor
	send := func() {
		id := w.ranks[0].Send(Envelope{4, 1, 0}, plain([]byte{1}), false)
		w.runUntilIdle()
		w.take(0, id)
	}
	send()
	if p.heldBytes() == 0 {
		t.Fatal("the message was not held")
	}
	supervisor.closed[4] = why
	p.CloseContexts(4)
	send()
	if err := w.take(1, p.Receive(Envelope{4, 0, 0}, plain([]byte{0}))).Err; !errors.Is(err, why) {
		t.Errorf("a receive gave %v", err)
	}
	w.checkNothingLeaks()
}
