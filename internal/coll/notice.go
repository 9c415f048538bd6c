package coll

import (
	"encoding/binary"

	"github.com/gorun-mpi/mpi/pml"
)

// A notice is a control message about a communicator. It travels as a PML note, outside matching,
// so it gets through even when the communicator's contexts have been aborted. Most notices say that
// the communicator is broken. The fields, in this order, are the wire format.
type notice struct {
	Reason reason
	CommID uint64
	From   int32 // the sequence number of the first collective that must fail
	// Culprit is the rank that broke the communicator: a rank of the communicator, except that for
	// reasonPeerDied it is a rank of the job.
	Culprit int32
	// Calls has the two calls that differ, for reasonMismatch. For reasonReminder, the first is the
	// sender's present call.
	Calls [2]callRecord
}

// A reason says what a notice is about. These numbers are part of the wire protocol. All but
// reasonReminder, reasonLeftArea and the last two break the communicator.
type reason uint8

const (
	reasonReminder        reason = iota + 1 // the sender is waiting for the receiver; see audit.go
	reasonCancelled                         // a member cancelled a collective
	reasonPeerDied                          // a member died
	reasonMismatch                          // two members made different calls
	reasonRevoked                           // a member called Revoke
	reasonLeftArea                          // the sender will not touch the receiver's shared area again
	reasonShrinkAbandoned                   // a member gave up the Shrink that made the communicator
	reasonPanicked                          // a user's operation panicked in a reduction

	// These start notes that have a shorter form than a notice; see sparse.go.
	reasonAnnouncement
	reasonAnswer
)

// endsAll reports whether the reason ends every collective, whatever its sequence number, and the
// program's point-to-point messages too.
func (r reason) endsAll() bool { return r == reasonRevoked || r == reasonShrinkAbandoned }

func (n *notice) encode() []byte {
	note, _ := binary.Append(nil, binary.LittleEndian, n)
	return note
}

// supersedes reports whether n ends more than other does, and so must replace it. From most to least,
// the order is: an abandoned Shrink, Revoke, any other reason by how early its first call is, and the
// zero notice.
func (n *notice) supersedes(other notice) bool {
	return other.Reason == 0 ||
		n.Reason == reasonShrinkAbandoned && other.Reason != reasonShrinkAbandoned ||
		!other.Reason.endsAll() && (n.Reason == reasonRevoked || !atOrAfter(n.From, other.From))
}

// Noted implements [pml.Supervisor]. It acts on a notice from a peer, and ignores a malformed one.
// The engine is locked.
func (r *Registry) Noted(p *pml.PML, peer int, note []byte) {
	if len(note) == sparseNoteBytes {
		r.onSparseNote(p, peer, note)
		return
	}
	var n notice
	if _, err := binary.Decode(note, binary.LittleEndian, &n); err != nil || n.From < 0 {
		return
	}
	switch n.Reason {
	case reasonReminder:
		r.storeReminder(reminderKey{n.CommID, int32(peer)}, n.Calls[0])
	case reasonLeftArea:
		r.removeAreaUsers(n.CommID, int32(peer))
	default:
		c, deferred := r.findCommOrDefer(n)
		if c != nil {
			c.applyNotice(p, n)
		} else if !deferred { // the communicator is gone, but operations may have outlived it
			newBrokenState(n).abortOperations(p)
		}
	}
}

// findCommOrDefer returns the communicator that a notice is about, or nil if this rank does not have
// it. If this rank may be about to create it, the notice is deferred for [Registry.NewComm] to apply.
func (r *Registry) findCommOrDefer(n notice) (c *Comm, deferred bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.comms[n.CommID]; c != nil {
		return c, false
	}
	pending := r.ensurePending(n.CommID)
	if pending != nil && n.supersedes(pending.notice) {
		pending.notice = n
	}
	return nil, pending != nil
}
