package btl

// Direct is implemented by an endpoint whose incoming frames can be read where
// they lie, which for a receiver that knows whom it is waiting for is quicker
// than a Poll.
//
// Deprecated: The PML does not use it, and no transport here implements it.
type Direct interface {
	// Peek returns the frame that Poll would next hand to [Handler.Frame] for
	// this peer, valid until the next call on the transport. The header is nil
	// if there is none yet, and empty if only Poll can tell.
	Peek() (header, body []byte)

	// Consume removes the frame that Peek has just returned.
	Consume()
}

// Attendance is [PresenceReporter] under its former names. A transport may implement either.
//
// Deprecated: Implement [PresenceReporter].
type Attendance interface {
	// SetWaiting is [PresenceReporter.SetWaiting].
	SetWaiting(waiting bool)

	// Doze is [PresenceReporter.RequestWake].
	Doze() (granted bool)

	// Nudge is [PresenceReporter.WakePeers].
	Nudge()
}
