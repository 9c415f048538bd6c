package sm

import "github.com/gorun-mpi/mpi/mpool"

// fragments are the buffers in a rank's file through which it streams long
// bodies. All its peers share them, so their number does not grow with the job.
type fragments struct {
	memory []byte
	size   int
}

func fragmentsIn(file []byte, layout mpool.Layout) fragments {
	return fragments{file[layout.FragmentOffset(0):layout.FragmentOffset(layout.Fragments)], layout.FragmentSize}
}

// at returns nil if there is no such fragment.
func (f *fragments) at(i int) []byte {
	if i < 0 || (i+1)*f.size > len(f.memory) {
		return nil
	}
	return f.memory[i*f.size:][:f.size]
}

// A fragmentPool lends out this rank's fragments.
type fragmentPool struct {
	fragments
	free  []int
	quota int // the most for one peer, so that a stopped one cannot hold them all
}

// sharers is how many peers can have a full pipeline at the same time.
const sharers = 4

func newFragmentPool(file []byte, layout mpool.Layout) *fragmentPool {
	count := min(layout.Fragments, maxFragments)
	p := &fragmentPool{fragments: fragmentsIn(file, layout), quota: max(count/min(max(layout.Peers, 1), sharers), 1)}
	for i := count - 1; i >= 0; i-- {
		p.put(i)
	}
	return p
}

func (p *fragmentPool) put(i int) { p.free = append(p.free, i) }

func (p *fragmentPool) take() int {
	last := len(p.free) - 1
	i := p.free[last]
	p.free = p.free[:last]
	return i
}
