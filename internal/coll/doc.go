// Package coll implements the collective operations, on bytes, and records which communicators
// are broken or revoked.
//
// Each rank has one [Registry], which holds a [Comm] for each communicator. Package mpi checks a
// collective's arguments, puts them in a [Call], and passes that to [Comm.Do] if the call is
// blocking or to [Comm.Start] if it is not.
//
// # From a call to a schedule
//
// An algorithm moves no data itself. It plans: it appends this rank's steps (send, receive, copy,
// combine) to a [schedule], as in LibNBC. Every rank plans its own steps, without communicating.
// A Bcast is planned by these functions, and the other collectives by their namesakes:
//
//	executor.begin     numbers the call, and labels it with the arguments that ranks must share
//	hierarchy.plan     switches on the kind of call, after executor.dispatch
//	hierarchy.bcast    splits it into broadcasts between hosts and within each host, if need be
//	chooser.bcast      picks an algorithm for one group of ranks, from Tuning and the sizes
//	bcastBinomial      appends the steps
//
// # Running a schedule
//
// The communicator's [executor] then runs the steps in order. When a step has to wait, a blocking
// call waits in the progress engine on the caller's goroutine. A nonblocking call suspends, and
// whichever goroutine polls the engine when the wait ends runs the next steps. Both forms run the
// same schedule, so one rank's Bcast matches another's Ibcast. A communicator runs one call at a
// time, and queues the rest.
//
// All the messages of a call share the communicator's collective context, and have the call's
// sequence number as their tag. So between two ranks, sends match receives in order. Each message
// carries the call's label, from which ranks find out that their calls differ.
//
// The first step to fail ends the call. The ranks are then out of step, so the communicator is
// marked as broken on all of them.
//
// # Writing an algorithm
//
// An algorithm is a function of a [group] and some buffers. The group gives its size, this
// member's number (g.me), the address of any member (g.peer), and the methods that append steps,
// whose contracts are in schedule.go. This is a complete broadcast from member 0:
//
//	func bcastChain(g *group, data []byte) {
//		if g.me > 0 {
//			g.receive(g.peer(g.me-1), data)
//		}
//		if g.me+1 < g.size() {
//			g.send(g.peer(g.me+1), data)
//		}
//	}
//
// The rules are:
//
//   - Slice the buffers freely, but never read or write their bytes: no step has run yet, and a
//     buffer may only stand for a view.
//     Use g.copy and g.combine, and take temporary buffers from g.scratch. To pipeline, cut a
//     buffer with chunkAt or balancedPieces (buffers.go).
//   - Do not block, and have no effect outside the schedule. A plan may be thrown away and made
//     again, as it is when the call turns out to need a shared area set up first.
//   - Give every send a receive of exactly the same length, in the same order for each pair of
//     members. Empty messages count.
//   - Assume that a send waits until its receive has started. Members that send to each other
//     must use g.exchange, or g.startSend and g.startReceive followed by g.waitAll.
//   - Choose between algorithms only from what every member knows to be the same: the Tuning,
//     the group's size, the root, and lengths that all members share.
//   - Check for no errors. The executor deals with failures and cancellation.
//
// To add an algorithm, write it in its collective's file, give it a case in the chooser method
// there, and list its name in internal/params/coll.go so that a user can force it. The chooser
// method says what the collective's algorithms may assume and must guarantee; see [chooser.bcast].
// Then add the name to the algorithms that test/jobs and test/simulation force, and the
// algorithm's cost to TestTextbookCosts.
//
// # Locks
//
// The order is the engine's lock, then Registry.mu, then the heap's lock. The PML calls the
// Registry with the engine locked, so code that holds Registry.mu must not enter the engine.
// Comm.mu and watchOrder.mu guard a few fields each, and are never held together with those locks.
// The executor has no lock: it has one owner at a time, as queue.go describes.
//
// # Files
//
// Calls, and how they run:
//
//	call.go, comm.go   a call's arguments and label; a communicator's state
//	queue.go           Do and Start, and the queue that runs calls one at a time
//	schedule.go        the steps, and the methods that append them
//	scratch.go         temporary buffers
//	executor.go        runs a schedule; rounds.go runs the steps that are messages
//	views.go           runs the steps whose buffers are views
//
// Planning:
//
//	dispatch.go        the switch on the kind of call
//	hierarchy.go       two-level collectives, for communicators that span hosts
//	intercomm.go       collectives between the two groups of an intercommunicator
//	tuning.go          the parameters and thresholds for choosing an algorithm
//	group.go           the ranks that run an algorithm; fold.go makes them a power of two
//	buffers.go         ways to divide a buffer among ranks
//	members.go         a communicator's ranks; placement.go sorts them by host
//
// The choice of algorithm, and the algorithms that use messages, are in barrier.go, bcast.go,
// gather.go, scatter.go, allgather.go, alltoall.go, reduce.go, allreduce.go, reducescatter.go,
// scan.go, neighbor.go and sparse.go.
//
// Collectives through memory that the ranks of a host share:
//
//	sharedarea.go              the layout and the protocol
//	sharedarea_algorithms.go   the algorithms
//	sharedarea_barrier.go      how members wait for each other
//	sharedarea_setup.go        how a communicator gets its area
//	sharedarea_memory.go       how the area is allocated and freed
//
// Communicators, errors and recovery:
//
//	registry.go        a rank's communicators; lifetime.go creates and forgets them
//	subgroup.go        the id of a communicator that only its own members create
//	broken.go          broken and revoked communicators; notice.go tells the other ranks
//	audit.go           finds ranks whose calls differ; mismatch.go describes the difference
//	failures.go        the members that have died
//	agree.go           the fault-tolerant agreement behind Agree and Shrink
//	watchdog.go        timeouts for members that hang during Shrink
package coll
