package sm

// A connEvent is what a background goroutine posts to the mailbox for Poll: a peer has connected,
// could not be reached, or has closed its socket.
type connEvent struct {
	peer int
	link *link // the new link, if err is nil
	err  error
}

// postConnEvent queues an event for Poll and wakes the rank. Any goroutine may call it.
func (t *transport) postConnEvent(event connEvent) { t.mailbox.Post(event, t.wake) }

// onConnect receives the outcome of connecting to a peer, on one of the mesh's goroutines. It posts
// the outcome, and for a new link starts the goroutine that reads the socket until it ends.
func (t *transport) onConnect(peer int, l *link, err error) {
	if t.indexOf(peer) < 0 {
		return
	}
	t.postConnEvent(connEvent{peer, l, err})
	if err == nil {
		t.socketReaders.Go(func() {
			l.readWakeUps(t.wake)
			t.postConnEvent(connEvent{peer: peer, err: errPeerClosed})
		})
	}
}

// readMailbox applies the posted events to their endpoints, and returns how many there were.
func (t *transport) readMailbox() int {
	events := t.mailbox.Take()
	for _, event := range events {
		e := t.endpoint(event.peer)
		switch {
		case event.err != nil:
			e.startFailure(event.err)
			t.closeLink(e) // if the peer was dropped, and its failure is reported already
		case e.state == connecting:
			e.link = event.link
			e.state = connected
			t.startPolling(e)
		default: // the peer was dropped while it was connecting
			_ = event.link.close()
		}
	}
	return len(events)
}
