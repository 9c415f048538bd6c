package job

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/local"
	"github.com/gorun-mpi/mpi/internal/params"
)

// A component is a kind of transport.
type component struct {
	name string
	// reaches must give the same answer on the peer, about this rank.
	reaches func(s *site, peer int) bool
	// open may publish; a barrier follows before anybody connects.
	open func(s *site) (btl.Transport, error)
	// describe tells `gorun info` whether it is usable on a host with that many ranks.
	describe func(w io.Writer, settings params.Settings, ranks int) error
}

// components are in order of preference.
var components = []*component{&selfComponent, &smComponent, &tcpComponent}

var selfComponent = component{
	name:    "self",
	reaches: func(s *site, peer int) bool { return peer == s.Rank },
	open:    func(s *site) (btl.Transport, error) { return local.NewNetwork().Join(s.Rank, s.wake), nil },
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

// routes say which transport leads to each rank. Only those that lead somewhere
// are open.
type routes struct {
	to   []*component
	open map[*component]btl.Transport
}

func openRoutes(s *site) (*routes, error) {
	r := &routes{open: map[*component]btl.Transport{}}
	candidates := allowed(s.settings)
	for peer := range s.Size {
		best := slices.IndexFunc(candidates, func(c *component) bool { return c.reaches(s, peer) })
		if best < 0 {
			where := "another host"
			if s.sharesHost(peer) {
				where = "this host"
			}
			return nil, fmt.Errorf("rank %d is on %s, and btl=%s leaves no transport that reaches it: allow more, or drop --btl",
				peer, where, s.settings.Text(params.BTL.Info))
		}
		r.to = append(r.to, candidates[best])
	}
	for _, c := range candidates {
		if !slices.Contains(r.to, c) {
			continue
		}
		transport, err := c.open(s)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("transport %s: %w", c.name, err), r.close())
		}
		r.open[c] = transport
	}
	return r, nil
}

func (r *routes) endpoint(peer int) btl.Endpoint { return r.open[r.to[peer]].Endpoint(peer) }

func (r *routes) name(peer int) string { return r.to[peer].name }

// sharesMemory reports whether the ranks of this host reach each other that way.
func (r *routes) sharesMemory() bool { return r.open[&smComponent] != nil }

func (r *routes) transports() (open []btl.Transport) {
	for _, c := range components {
		if transport, ok := r.open[c]; ok {
			open = append(open, transport)
		}
	}
	return open
}

func (r *routes) close() (err error) {
	for _, transport := range r.open {
		err = errors.Join(err, transport.Close())
	}
	return err
}

// String gives runs of ranks, as in "sm to 0-2, self to 3".
func (r *routes) String() string {
	var runs []string
	for first, next := 0, 0; first < len(r.to); first = next {
		for next < len(r.to) && r.to[next] == r.to[first] {
			next++
		}
		run := fmt.Sprintf("%s to %d", r.to[first].name, first)
		if next-1 > first {
			run += fmt.Sprintf("-%d", next-1)
		}
		runs = append(runs, run)
	}
	return strings.Join(runs, ", ")
}
