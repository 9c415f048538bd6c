package pml

import (
	"testing"
	"unsafe"
)

// The steps that a message takes to find its receive are those along one chain.
func TestPostedChainsStayShort(t *testing.T) {
	const receives = 100_000
	for name, envelope := range map[string]func(i int) Envelope{
		"tags":         func(i int) Envelope { return Envelope{Tag: int32(i)} },
		"strided tags": func(i int) Envelope { return Envelope{Peer: AnyPeer, Tag: int32(i) << 10} },
		"contexts":     func(i int) Envelope { return Envelope{Context: 4 * uint64(i), Tag: AnyTag} },
		"a grid":       func(i int) Envelope { return Envelope{Peer: int32(i % 100), Tag: int32(i / 100)} },
	} {
		p := newWorld(t, 100, 1, Config{}).ranks[0]
		for i := range receives {
			p.Receive(envelope(i), plain(nil))
		}
		steps := 0
		for i := range p.posted.chains {
			for l, place := p.posted.chains[i].next, 1; l.request != nil; l, place = l.next, place+1 {
				steps += place
			}
		}
		if steps < receives || steps > 3*receives {
			t.Errorf("%s: finding each of %d receives takes %d steps in all", name, receives, steps)
		}
	}
}

func TestAShortExchangeNeedsOneSmallRequest(t *testing.T) {
	w := newWorld(t, 2, 1, Config{})
	exchange := func() (send ID) {
		receive := w.ranks[1].Receive(Envelope{Tag: 7}, plain(make([]byte, 8)))
		send = w.ranks[0].Send(Envelope{Peer: 1, Tag: 7}, plain(make([]byte, 8)), false)
		w.runUntilIdle()
		w.take(1, receive)
		return send
	}
	w.take(0, exchange()) // which had to wait for credit
	p, send := w.ranks[0], exchange()
	if p.requests.find(send) != nil || w.ranks[1].requests.cells[0].value.transfer != nil || unsafe.Sizeof(cell[request]{}) > 160 {
		t.Errorf("the send has a request, the receive a transfer, or a request more than 160 bytes")
	}
	if result, ok := p.Take(send); !ok || result != (Result{Peer: 1, Tag: 7}) {
		t.Errorf("the send ended with %+v, %t", result, ok)
	}
	if _, again := p.Take(send); again || p.Abandon(send) || p.Cancel(send) || p.Complete(send) {
		t.Error("its ID still works")
	}
}
