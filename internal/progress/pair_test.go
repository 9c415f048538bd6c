package progress_test

import (
	"bytes"
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/pml"
)

// A strictTransport does the least that the contract allows. It wakes its engine
// only between Arm and the next Poll, and can hold a burst until one of the two.
type strictTransport struct {
	btl.Transport
	armed atomic.Bool
	polls atomic.Int64

	bursting atomic.Bool
	held     []func()
}

func (s *strictTransport) Poll(h btl.Handler) int {
	s.armed.Store(false)
	s.polls.Add(1)
	s.sendHeld()
	return s.Transport.Poll(h)
}

func (s *strictTransport) Arm() bool {
	s.sendHeld()
	s.armed.Store(true)
	return s.Transport.Arm()
}

func (s *strictTransport) sendHeld() {
	for _, send := range s.held {
		send()
	}
	s.held = nil
}

func (s *strictTransport) Endpoint(peer int) btl.Endpoint {
	return strictEndpoint{s.Transport.Endpoint(peer), s}
}

type strictEndpoint struct {
	btl.Endpoint
	transport *strictTransport
}

func (e strictEndpoint) Send(header, body []byte) bool {
	if !e.transport.bursting.Load() {
		e.transport.sendHeld()
		return e.Endpoint.Send(header, body)
	}
	header, body = bytes.Clone(header), bytes.Clone(body)
	e.transport.held = append(e.transport.held, func() { e.Endpoint.Send(header, body) })
	return true
}

// A pair is two ranks: the one under test, which has no tick, and an ordinary peer.
type pair struct {
	*testing.T
	engine, peer *progress.Engine
	transport    *strictTransport // the engine's
}

const engineRank, peerRank = 0, 1

func newPair(t *testing.T, spinTime time.Duration) *pair {
	network := self.NewNetwork()
	start := func(rank int, config progress.Config) (*progress.Engine, *strictTransport) {
		doorbell, s := progress.NewDoorbell(), new(strictTransport)
		s.Transport = network.Join(rank, func() {
			if s.armed.Load() {
				doorbell.Ring()
			}
		})
		e := progress.New(config, pml.Config{Size: 2, Transports: []btl.Transport{s}, Route: s.Endpoint, UnexpectedLimit: 1 << 20}, doorbell)
		e.Start()
		t.Cleanup(func() { _ = e.Close(errors.New("the test is over")) })
		return e, s
	}
	p := &pair{T: t}
	p.engine, p.transport = start(engineRank, progress.Config{SpinTime: spinTime, Tickless: true})
	p.peer, _ = start(peerRank, progress.Config{})

	// A message each way, after which neither has to ask for credit.
	greeted := p.inBackground(func() { p.peerReceives(0); p.peerSends(0) })
	p.check(p.engine.Send(t.Context(), withPeer(0), empty, false))
	p.check(p.engine.Receive(t.Context(), withPeer(0), empty).Err)
	greeted("a greeting")
	return p
}

var (
	byteType = &pml.Type{Size: 1}
	empty    = pml.Buffer{Type: byteType}
)

func withPeer(tag int32) pml.Envelope   { return pml.Envelope{Peer: peerRank, Tag: tag} }
func withEngine(tag int32) pml.Envelope { return pml.Envelope{Peer: engineRank, Tag: tag} }

func (p *pair) peerSends(tag int32) { p.check(p.peer.Send(p.Context(), withEngine(tag), empty, false)) }
func (p *pair) peerReceives(tag int32) {
	p.check(p.peer.Receive(p.Context(), withEngine(tag), empty).Err)
}

func (p *pair) check(err error) {
	if err != nil && p.Context().Err() == nil {
		p.Error(err)
	}
}

// giveUpAfter bounds every wait. Only a broken engine uses it up.
const giveUpAfter = time.Minute

// inBackground starts work, and returns a function that waits for its end.
func (p *pair) inBackground(work func()) (join func(what string)) {
	ctx, done := context.WithTimeout(context.Background(), giveUpAfter)
	go func() {
		defer done()
		work()
	}()
	return func(what string) {
		p.Helper()
		if <-ctx.Done(); errors.Is(ctx.Err(), context.DeadlineExceeded) {
			p.Fatal("gave up waiting for", what)
		}
	}
}

func (p *pair) until(what string, done func() bool) {
	p.Helper()
	for deadline := time.Now().Add(giveUpAfter); !done(); time.Sleep(50 * time.Microsecond) {
		if time.Now().After(deadline) {
			p.Fatal("gave up waiting for", what)
		}
	}
}
