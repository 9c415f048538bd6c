// Package pml is the point-to-point messaging layer, named after Open MPI's. It matches messages
// with receives in MPI's order, sends short messages eagerly and long ones by rendezvous, and
// bounds the memory that a rank holds for unexpected messages.
//
// A PML is a deterministic state machine over the transports that it is given. It has no
// goroutines or locks and makes no system calls. Its caller serialises every call, starts requests
// with [PML.Send] and [PML.Receive], calls [PML.Progress] until they are complete, and collects
// their results with [PML.Take].
//
// # Where a message is matched
//
// Matching happens at the receiver, at whichever of these comes second:
//
//   - The message arrives. PML.matchIncoming (match.go) looks for a receive in the posted queue
//     (posted.go), and otherwise adds the message to the unexpected queue (unexpected.go).
//   - The receive starts. PML.startReceive (receive.go) looks for a message in the unexpected
//     queue, and otherwise adds the receive to the posted queue.
//
// Either way, PML.deliver (match.go) then copies the payload or starts the rendezvous. There are
// two special cases of arrival. handler.Frame (eager.go) is the fast path, which matches and
// delivers a one-frame eager message whose receive is posted. PML.onProposal (proposal.go) matches
// a message whose sender has run out of credit.
//
// # Terms
//
//   - A context is a matching domain, like a communicator's context ID in other MPIs.
//   - A lane is a class of contexts with its own queues and credit: the program's (even contexts)
//     or the library's (odd contexts, which the collectives use).
//   - An announcement is the first frame of a rendezvous, which other MPIs call RTS. A synchronous
//     or multi-frame eager message starts with one too.
//   - A held message is an unexpected one, copied into the PML's memory.
//   - The ladder is the order in which a rendezvous falls back: get, then put, then send. Each of
//     the three is a rung.
//   - A span is a range of a message's bytes, and a piece is a span that is in flight as one
//     transport operation.
//   - A backlog is the sends that wait at a sender that has no credit. It offers them for matching
//     in proposals.
//   - A claim is a matched probe, as in MPI_Mprobe.
//   - A note is a short control message outside matching.
//
// # Files
//
// State and progress:
//
//	pml.go            Config, PML and Progress
//	peer.go           the state for one peer, and the pump that sends its queued work
//	handler.go        the transports' callbacks, and the dispatch of frames by kind
//	wire.go           frame kinds and header formats
//	message.go        envelopes, types and buffers
//	request.go        requests, from start to Take
//	slab.go           IDs, and the allocator behind them
//
// Sending, receiving and matching:
//
//	eager.go          the fast paths of a one-frame message, at both ends
//	send.go           every other send, up to its announcement or its last eager frame
//	receive.go        starting a receive
//	match.go          matching an arrival, and delivering a matched message
//	posted.go         the posted queue
//	unexpected.go     the unexpected queue
//	index.go          the hash table behind the unexpected queue and backlogs
//	packing.go        payloads that are written straight into a transport's frames
//	claim.go          probes and matched probes
//	tracked.go        sends that report how their receive ended
//
// Rendezvous:
//
//	policy.go         eager or rendezvous, and the rung to start on
//	ladder.go         the receiver's side
//	ladder_sender.go  the sender's side
//	pipeline.go       cutting spans into pieces, throttling and retries
//	faults.go         fault injection
//
// Flow control:
//
//	credit.go         the protocol and its invariants, and the sender's side
//	budget.go         the receiver's side
//	backlog.go        matching without credit, and its sender's side
//	proposal.go       its receiver's side
//
// Ending early:
//
//	cancel.go         cancelling a request
//	context.go        aborting and closing contexts
//	failure.go        a peer's failure, and Close
//	errors.go         the errors that a request can end with
//
// For the layers above:
//
//	note.go           notes
//	service.go        other protocols over the same endpoints, and their requests
//	observer.go       requests that the layers above build out of others
//	counters.go       statistics
//	inspect.go        stall reports and tracing
package pml
