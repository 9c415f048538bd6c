package rank

import (
	"fmt"
	"os"

	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/mpool"
)

// A site is all that a transport may know of where its rank runs.
type site struct {
	*bootstrap.Job
	settings params.Settings
	hosts    []int // as Runtime.Hosts; the Job's are the real ones
	heap     *mpool.Heap
	wake     func()

	rdma      rdmaChoice
	footprint footprint // filled in by the transports
}

// A footprint is the memory that a rank's transports hold.
type footprint struct {
	pool   int
	pinned func() int   // nil without RDMA
	work   fmt.Stringer // what RDMA has cost
}

func (s *site) sharesHost(peer int) bool { return s.hosts[peer] == s.hosts[s.Rank] }

// onMachine counts the ranks that really run where this one does.
func (s *site) onMachine() (ranks int) {
	for _, host := range s.Hosts {
		if host == s.Hosts[s.Rank] {
			ranks++
		}
	}
	return ranks
}

// pretend returns each rank's host as the parameters would have it. Unless they divide
// the hosts, that is the same slice.
func pretend(hosts []int, settings params.Settings) []int {
	each := params.PretendHosts.In(settings)
	if each == 1 {
		return hosts
	}
	pretended := make([]int, len(hosts))
	for rank, host := range hosts {
		pretended[rank] = host*each + rank%each
	}
	return pretended
}

// firstRank returns the lowest rank that is wanted, or -1.
func (s *site) firstRank(wanted func(rank int) bool) int {
	for rank := range s.Size {
		if wanted(rank) {
			return rank
		}
	}
	return -1
}

func (s *site) ranksWhere(wanted func(rank int) bool) (ranks []int) {
	for rank := range s.Size {
		if wanted(rank) {
			ranks = append(ranks, rank)
		}
	}
	return ranks
}

func (s *site) note(text string) { note(s.Rank, text) }

// noteOnce is for what every rank would say alike.
func (s *site) noteOnce(text string) {
	if s.Rank == 0 {
		fmt.Fprintln(os.Stderr, "gorun:", text)
	}
}

func (s *site) pace() progress.Config {
	yield := params.YieldWhenIdle.In(s.settings)
	cores := s.cores()
	return progress.Config{
		SpinTime:        params.SpinTime.In(s.settings),
		Oversubscribed:  yield == "1" || yield == "auto" && s.onMachine() > cores,
		FullySubscribed: s.Size == cores && s.Size == len(s.ranksWhere(s.sharesHost)),
	}
}
