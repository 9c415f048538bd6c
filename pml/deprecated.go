package pml

// A Glimpse is the outcome of TryReceive.
//
// Deprecated: It is always NoShortcut.
type Glimpse uint8

// The values of a Glimpse.
//
// Deprecated: Use [PML.Receive].
const (
	Received Glimpse = iota
	NotYet
	NoShortcut // call Receive
)

// TryReceive leaves every message to Receive.
//
// Deprecated: Use [PML.Receive].
func (p *PML) TryReceive(Envelope, Buffer) (g Glimpse, tag int32, count int) { return NoShortcut, 0, 0 }

// Unmatched reports whether a request is a receive that no message has matched.
//
// Deprecated: Use [PML.Pending] to wait, and [PML.Unfinished] to inspect.
func (p *PML) Unmatched(id ID) bool {
	r := p.requests.find(id)
	return r != nil && r.stage == posted
}

// Ban is AbortContext for a context whose end no Supervisor records, so the PML records it. Ban
// reports false, and does nothing, if an earlier call already covers these tags.
//
// Deprecated: Use [PML.AbortContext] and a [Supervisor], with which an ended context costs no
// memory.
func (p *PML) Ban(context uint64, from int32, err error) bool {
	if old, ok := p.endedContexts[context]; ok && (old.from == AnyTag || from != AnyTag && abortCovers(old.from, from)) {
		return false
	}
	p.endedContexts[context] = contextEnd{from, err}
	p.AbortContext(context, from, err)
	return true
}

// Lose is the former name of FailPeer.
//
// Deprecated: Use [PML.FailPeer].
func (p *PML) Lose(rank int, cause error) { p.FailPeer(rank, cause) }
