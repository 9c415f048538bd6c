package sm

import "errors"

var errGone = errors.New("its process has ended or left the job")

// connEvent is how the background goroutines reach Poll: a peer has connected, or
// there is no more to be had from it.
type connEvent struct {
	peer int
	link *link
	err  error
}

func (t *transport) report(n connEvent) { t.mailbox.Post(n, t.wake) }

func (t *transport) ready(peer int, l *link, err error) {
	if t.indexOf(peer) < 0 {
		return
	}
	t.report(connEvent{peer, l, err})
	if err == nil {
		t.listeners.Go(func() {
			l.listen(t.wake)
			t.report(connEvent{peer: peer, err: errGone})
		})
	}
}

func (t *transport) readMailbox() int {
	batch := t.mailbox.Take()

	for _, n := range batch {
		switch e := t.endpoint(n.peer); {
		case n.err != nil:
			e.end(n.err)
			t.closeLink(e)
		case e.state == connecting:
			e.link, e.state = n.link, connected
			t.watch(e)
		default: // dropped while it was connecting
			_ = n.link.close()
		}
	}
	return len(batch)
}
