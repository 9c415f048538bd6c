// Package sm is the transport between processes on one Linux host.
//
// Each rank has one shared-memory file, laid out by [mpool.Plan] from [Needs]. It holds a header
// of flags, a ring from each peer, and a pool of blocks. Frames travel through the rings, which
// are lock-free and have one writer and one reader each. A body that is too long for a ring is
// copied into a block, and the frame in the ring names that block.
//
// Get and Put copy once: with plain loads and stores where the peer's buffer is in its shared
// heap, and otherwise by cross-memory attach, if the kernel allows.
//
// Two ranks connect over an abstract Unix socket, on which they pass the descriptors of their
// memory. After that the socket carries no data. A byte on it wakes a sleeping rank, and its end
// tells a rank that the peer has died or left.
//
// # Goroutines
//
// The caller serialises all calls (see package btl), so the endpoints, the pool and this side of
// each ring have no lock. In the background run the mesh's goroutines, which make connections, and
// one goroutine for each connected peer, which reads its socket. They touch no endpoint: they post
// to a mailbox, which Poll reads.
//
// # Files
//
//	sm.go, endpoint.go     the transport, and its state for each peer
//	needs.go               how large the rings and the pool are
//	ring.go, header.go     the layout of a ring, of a frame and of a file's header
//	writer.go, reader.go   the two ends of a ring
//	blocks.go              who owns a block at each moment
//	pool.go                the owner's accounts of its blocks
//	send.go                Send, Stream and Pack
//	poll.go, receive.go    Poll, and the delivery of frames
//	wake.go                how a rank sleeps, and why no wake-up is lost
//	presence.go            btl.Presence and btl.PresenceReporter
//	failure.go             how a connection ends, and how a dead peer's blocks come back
//	connect.go, link.go    how a pair connects, and what it then shares
//	descriptors.go         receiving file descriptors
//	events.go              from the background goroutines to Poll
//	rdma.go, attach_*.go   Get and Put, and cross-memory attach
//	pins.go                pinning the Go memory that a peer may attach to
package sm
