// Package progress is a rank's progress engine. It makes the PML safe for many goroutines,
// and decides which of them polls it.
//
// The PML and the transports have no locks, and do nothing unless they are called. An
// [Engine] puts one lock around them all. A goroutine that has to wait polls them itself,
// for every other waiter too, and sleeps only after a spell of polling in vain. There is one
// way to wait; wait.go gives its rules, and says why no wake-up is lost.
//
// One background goroutine polls when nobody else does. It answers the transports'
// wake-ups. While the program is making calls it also polls on a tick, so that a rank that
// goes off to compute keeps its transfers moving, at no cost to each call.
//
// The files:
//
//   - engine.go, mutex.go: the Engine and its lock
//   - messages.go, requests.go, claim.go: blocking calls, nonblocking calls and probes
//   - wait.go, waiter.go: the stages of a wait, and the record of one
//   - spin.go, coresharing.go: how long to spin, and when to give way to other threads
//   - poll.go: polling for a program that waits in a loop of its own
//   - task.go: waiting without a goroutine, for nonblocking collectives
//   - signal.go: requests as channels
//   - goroutine.go: requests for work that needs a goroutine
//   - background.go, burst.go: the background goroutine
//   - inspect.go: what stall reports and statistics read
//
// Unexported methods of Engine are called with its lock held, unless they say otherwise.
package progress
