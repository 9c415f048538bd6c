package rank

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/transport/self"
)

// A component is a kind of transport.
type component struct {
	name string
	// prepare, if set, comes first. It makes reaches depend on what peers publish.
	prepare func(s *site) error
	// reaches must give the same answer on the peer, about this rank. Until all
	// have published it is not settled, and true means perhaps.
	reaches func(s *site, peer int, settled bool) bool
	// open may publish; a barrier follows before anybody connects.
	open func(s *site) (btl.Transport, error)
	// describe tells `gorun info` whether it is usable on a host with that many ranks.
	describe func(w io.Writer, settings params.Settings, ranks int) error
}

var selfComponent = component{
	name:    "self",
	reaches: func(s *site, peer int, _ bool) bool { return peer == s.Rank },
	open:    func(s *site) (btl.Transport, error) { return self.NewNetwork().Join(s.Rank, s.wake), nil },
	describe: func(w io.Writer, _ params.Settings, _ int) error {
		_, err := fmt.Fprintln(w, "usable, from a rank to itself")
		return err
	},
}

func allowed(settings params.Settings) []*component {
	names := params.BTL.In(settings)
	return slices.DeleteFunc(slices.Clone(components), func(c *component) bool {
		return c != &selfComponent && !slices.Contains(names, c.name)
	})
}

// routes say which transport leads to each rank. Only those that may lead
// somewhere are open.
type routes struct {
	site       *site
	open       []*component
	transports []btl.Transport

	mu sync.Mutex
	to map[int]int // by peer, once it has been asked for
}

func openRoutes(s *site) (*routes, error) {
	r := &routes{site: s, to: map[int]int{}}
	var certain []*component // those whose reach does not depend on what the peers publish
	inDoubt := func(peer int) bool { return !s.mayReach(certain, peer) }
	for _, c := range allowed(s.settings) {
		if s.firstRank(inDoubt) < 0 {
			break
		}
		if err := r.add(c, inDoubt); err != nil {
			return nil, errors.Join(fmt.Errorf("transport %s: %w", c.name, err), r.close())
		}
		if c.prepare == nil || s.rdma.soft {
			certain = append(certain, c)
		}
	}
	if peer := s.firstRank(func(peer int) bool { return !s.mayReach(r.open, peer) }); peer >= 0 {
		return nil, errors.Join(s.unreachable(peer), r.close())
	}
	return r, nil
}

// mayReach reports whether any of the components may lead to peer.
func (s *site) mayReach(by []*component, peer int) bool {
	return slices.ContainsFunc(by, func(c *component) bool { return c.reaches(s, peer, false) })
}

// add opens a transport if it may reach any peer that is wanted.
func (r *routes) add(c *component, wanted func(peer int) bool) error {
	if c.prepare != nil {
		if err := c.prepare(r.site); err != nil {
			return err
		}
	}
	if r.site.firstRank(func(peer int) bool { return c.reaches(r.site, peer, false) && wanted(peer) }) < 0 {
		return nil
	}
	transport, err := c.open(r.site)
	if err == nil {
		r.open, r.transports = append(r.open, c), append(r.transports, transport)
	}
	return err
}

func (s *site) unreachable(peer int) error {
	where := "another host"
	if s.sharesHost(peer) {
		where = "this host"
	}
	return errors.Join(fmt.Errorf("rank %d is on %s, and btl=%s leaves no transport that reaches it: allow more, or drop --btl",
		peer, where, s.settings.Text(params.BTL.Info)), s.rdma.why)
}

// route falls to the last transport, which then reports that it cannot connect.
func (r *routes) route(peer int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	i, known := r.to[peer]
	for !known && i < len(r.open)-1 && !r.open[i].reaches(r.site, peer, true) {
		i++
	}
	r.to[peer] = i
	return i
}

func (r *routes) endpoint(peer int) btl.Endpoint { return r.transports[r.route(peer)].Endpoint(peer) }

func (r *routes) name(peer int) string {
	c := r.open[r.route(peer)]
	if c == &rdmaComponent && r.site.rdma.soft {
		return "rdma-soft"
	}
	return c.name
}

// sharesMemory reports whether the ranks of this host reach each other that way.
func (r *routes) sharesMemory() bool { return slices.Contains(r.open, &smComponent) }

func (r *routes) close() error { return closeAll(r.transports) }

func closeAll[C io.Closer](all []C) (err error) {
	for _, c := range all {
		err = errors.Join(err, c.Close())
	}
	return err
}

// String gives runs of ranks, as in "sm to 0-2, self to 3".
func (r *routes) String() string {
	var runs []string
	for first, next := 0, 0; first < r.site.Size; first = next {
		for next < r.site.Size && r.route(next) == r.route(first) {
			next++
		}
		run := fmt.Sprintf("%s to %d", r.name(first), first)
		if next-1 > first {
			run += fmt.Sprintf("-%d", next-1)
		}
		runs = append(runs, run)
	}
	return strings.Join(runs, ", ")
}
