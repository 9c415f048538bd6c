package launcher

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/internal/diag/ranges"
	"github.com/gorun-mpi/mpi/launcher/internal/hostfile"
)

const localhost = "localhost"

// A placement says where each rank runs, and what.
type placement struct {
	hosts      []site // only those with ranks, in the order of their first
	hostOfRank []int
	appOfRank  []int
}

// A site is a host and the way to it.
type site struct {
	Host
	route route
	ranks []int
}

type route int

const (
	direct route = iota
	viaSSH
	viaSrun
)

func (r route) String() string { return [...]string{"this host", "ssh", "srun"}[r] }

func place(cfg Config) (*placement, error) {
	sites, err := sitesOf(cfg)
	if err != nil {
		return nil, err
	}
	p := &placement{}
	if p.appOfRank, err = numberRanks(cfg.Apps, sites); err != nil {
		return nil, err
	}
	deal(sites, len(p.appOfRank), cfg.MapByHost)
	p.hostOfRank = make([]int, len(p.appOfRank))
	placed := 0
	for _, s := range sites {
		for _, rank := range s.ranks {
			p.hostOfRank[rank] = len(p.hosts)
		}
		if len(s.ranks) > 0 {
			p.hosts = append(p.hosts, s)
			placed += len(s.ranks)
		}
	}
	if placed < len(p.appOfRank) {
		return nil, fmt.Errorf("%d ranks do not fit: max_slots and -N allow %d on these hosts", len(p.appOfRank), placed)
	}
	return p, nil
}

// sitesOf lists each host once, with the slots of all its mentions.
func sitesOf(cfg Config) ([]site, error) {
	hosts, remote := cfg.Hosts, viaSSH
	if inAllocation() && len(cfg.SSH) == 0 {
		remote = viaSrun
	}
	var err error
	if len(hosts) == 0 && inAllocation() {
		if hosts, err = allocatedHosts(); err != nil {
			return nil, err
		}
	} else if len(hosts) == 0 {
		hosts = []Host{{Name: localhost, Slots: runtime.NumCPU()}}
	}

	var sites []site
	index := map[string]int{}
	isThisHost := thisHost()
	for _, h := range hosts {
		if err := hostfile.CheckName(h.Name); err != nil {
			return nil, err
		}
		h.Slots = max(h.Slots, 1)
		key, way := strings.ToLower(h.Name), remote
		// Slurm starts even this node's agent, so that its limits apply.
		if key == localhost || remote == viaSSH && isThisHost(key) {
			key, way = localhost, direct
		}
		if i, seen := index[key]; seen {
			sites[i].merge(h)
			continue
		}
		index[key] = len(sites)
		sites = append(sites, site{Host: h, route: way})
	}
	for i := range sites {
		sites[i].limit(cfg.RanksPerHost)
	}
	return sites, nil
}

// merge adds another mention of the host. One without a limit lifts the other's
// by its own slots.
func (s *site) merge(h Host) {
	if s.MaxSlots > 0 || h.MaxSlots > 0 {
		s.MaxSlots = cmp.Or(s.MaxSlots, s.Slots) + cmp.Or(h.MaxSlots, h.Slots)
	}
	s.Slots += h.Slots
}

func (s *site) limit(ranksPerHost int) {
	if ranksPerHost > 0 {
		s.MaxSlots = min(ranksPerHost, cmp.Or(s.MaxSlots, ranksPerHost))
		s.Slots = s.MaxSlots
	}
}

// thisHost returns a test for this host's name and addresses. It asks no name server.
func thisHost() func(name string) bool {
	hostname, _ := os.Hostname()
	var addresses []net.Addr
	return func(name string) bool {
		ip := net.ParseIP(name)
		if ip == nil {
			return strings.EqualFold(name, hostname)
		}
		if addresses == nil {
			addresses, _ = net.InterfaceAddrs()
		}
		return slices.ContainsFunc(addresses, func(a net.Addr) bool {
			network, ok := a.(*net.IPNet)
			return ok && network.IP.Equal(ip)
		})
	}
}

func numberRanks(apps []App, sites []site) (appOfRank []int, err error) {
	if len(apps) == 0 {
		return nil, errors.New("no program to run")
	}
	fallback := 1
	if len(apps) == 1 {
		fallback = 0
		for _, s := range sites {
			fallback += s.Slots
		}
	}
	for i, app := range apps {
		n := cmp.Or(app.Ranks, fallback)
		if n < 1 || n > MaxRanks-len(appOfRank) {
			return nil, fmt.Errorf("a job has from 1 to %d ranks", MaxRanks)
		}
		appOfRank = append(appOfRank, slices.Repeat([]int{i}, n)...)
	}
	return appOfRank, nil
}

// deal gives out up to n ranks in rounds. A round fills every host's slots once,
// so ranks beyond the slots are shared in proportion to them.
func deal(sites []site, n int, byHost bool) {
	var open []*site
	for i := range sites {
		open = append(open, &sites[i])
	}
	for rank, round := 0, 1; rank < n && len(open) > 0; round++ {
		hasRoom := func(s *site) bool { return len(s.ranks) < round*s.Slots && !s.full() }
		for turn := slices.Clone(open); rank < n && len(turn) > 0; {
			for _, s := range turn {
				for rank < n && hasRoom(s) {
					s.ranks = append(s.ranks, rank)
					if rank++; byHost {
						break
					}
				}
			}
			turn = slices.DeleteFunc(turn, func(s *site) bool { return !hasRoom(s) })
		}
		open = slices.DeleteFunc(open, (*site).full)
	}
}

func (s *site) full() bool { return s.MaxSlots > 0 && len(s.ranks) >= s.MaxSlots }

func (p *placement) describe(w io.Writer) {
	for _, s := range p.hosts {
		fmt.Fprintf(w, "gorun: %s on %s (%v)\n", ranges.Ranks(s.ranks), s.Name, s.route)
	}
}

// name names a rank in a message, with its host unless the job is all here.
func (p *placement) name(rank int) string {
	if len(p.hosts) == 1 && p.hosts[0].route == direct {
		return fmt.Sprint("rank ", rank)
	}
	return fmt.Sprintf("rank %d on %s", rank, p.hosts[p.hostOfRank[rank]].Name)
}
