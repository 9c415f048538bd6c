package binding

import (
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A comm is an MPI_Comm.
type comm struct {
	context uint64        // of its messages
	peers   *coll.Members // the ranks that they go to
	coll    *coll.Comm
	inter   bool
	*mpi.Comm

	blocking   *collective // for the blocking calls; nil until there has been one
	topology   *topology   // or nil
	buffer     bufferSlot
	lent       bool         // the Comm is a Go program's, which frees it
	persistent atomic.Int32 // how many persistent requests it has, less one once the program has freed it

	errorTarget
	attributes
	name  objectName
	hints *info
}

var comms = table[comm]{null: abi.COMM_NULL, noun: "communicator", class: abi.ERR_COMM}

var errInter = errorf(abi.ERR_COMM, "this call does not take an intercommunicator; MPI_Intercomm_merge makes an ordinary one of it")

var errUnfinishedComm = errorf(abi.ERR_COMM, "the communicator is not ready; wait for the request of MPI_Comm_idup first")

// A shownComm is C's struct gorun_comm.
type shownComm struct {
	handle     handle
	rank, size int32
}

// defaultCommHints has the hints that a communicator keeps.
var defaultCommHints = []keyValue{
	{"mpi_assert_no_any_tag", "false"}, {"mpi_assert_no_any_source", "false"}, {"mpi_assert_exact_length", "false"},
	{"mpi_assert_allow_overtaking", "false"}, memoryKinds,
}

// newComm returns a communicator that has a handle and parent's error handler, and awaits its Comm.
func newComm(parent *comm) *comm {
	c := &comm{hints: newInfo(defaultCommHints)}
	c.handle = comms.add(c)
	c.setHandler(parent.handler.Load())
	c.owner = c.handle
	return c
}

// bind gives c its Comm, and shows its rank and size to C.
func (c *comm) bind(to *mpi.Comm) {
	_, worldRanks := rank.Unwrap(to)
	c.Comm, c.coll, c.inter, c.peers = to, rank.Collectives(to), to.IsInter(), &coll.Members{Ranks: worldRanks}
	c.context = c.coll.Context()
	c.show(shownComm{c.handle, int32(to.Rank()), int32(to.Size())})
}

// show sets c's entry in the state, if there is room for one.
func (c *comm) show(entry shownComm) {
	if index := int(c.handle % (1 << indexBits)); index < len(state.comms) {
		state.comms[index] = entry
	}
}

// remove ends c's handle.
func (c *comm) remove() {
	c.show(shownComm{})
	c.handler.Load().release() // unfinished requests may still call it, but nothing asks for its handle
	comms.remove(c.handle)
}

func defineComms(world *mpi.Comm) {
	define := func(h handle, name string, to *mpi.Comm) {
		c := &comm{hints: newInfo(defaultCommHints), errorTarget: errorTarget{handle: h}, attributes: attributes{owner: h}}
		c.name.Store(&name)
		c.bind(to)
		comms.define(h, c)
		lentComms.byComm[c.coll] = c
	}
	define(abi.COMM_WORLD, "MPI_COMM_WORLD", world)
	define(abi.COMM_SELF, "MPI_COMM_SELF", world.Self())
	worldAttributes = map[handle]*int32{
		abi.TAG_UB: new(int32(mpi.MaxTag)), abi.HOST: new(int32(abi.PROC_NULL)), abi.IO: new(int32(abi.ANY_SOURCE)),
		abi.WTIME_IS_GLOBAL: new(int32(0)), abi.UNIVERSE_SIZE: new(int32(world.Size())), abi.APPNUM: new(int32(world.AppNum())),
		abi.LASTUSEDCODE: &codes.lastUsed,
	}
}

// worldAttributes has the values of the predefined attributes. C keeps pointers to them.
var worldAttributes map[handle]*int32

func commGetAttr(c *comm, key int, value, flag out) error {
	if number := worldAttributes[handle(key)]; number != nil {
		return setPredefinedAttribute(addressOfValue(number), value, flag)
	}
	return getAttr(c, key, value, flag)
}

// lentComms has the handles that a Go program has asked for.
var lentComms = struct {
	sync.Mutex
	byComm map[*coll.Comm]*comm
}{byComm: map[*coll.Comm]*comm{}}

// lend returns the communicator that stands for a Go program's.
func lend(to *mpi.Comm) *comm {
	lentComms.Lock()
	defer lentComms.Unlock()
	c := lentComms.byComm[rank.Collectives(to)]
	if c == nil {
		c = newComm(comms.get(abi.COMM_WORLD))
		c.lent = true
		c.bind(to)
		lentComms.byComm[c.coll] = c
	}
	return c
}

// endLoan frees the handle, if there is one, of a communicator that a Go program is about to free.
func endLoan(of *coll.Comm) error {
	lentComms.Lock()
	c := lentComms.byComm[of]
	delete(lentComms.byComm, of) // so that only one of two racing calls has it
	lentComms.Unlock()
	if c == nil {
		return nil
	}
	return commFree(ref[comm]{c, new(handle)})
}

// release is called when the program frees c, or a persistent request on it. The last of them frees the Comm.
func (c *comm) release() error {
	if c.persistent.Add(-1) >= 0 || c.lent {
		return nil
	}
	return c.Free()
}

func commFree(r ref[comm]) error {
	c := r.object
	if c.handle.isPredefined() {
		return errorf(abi.ERR_COMM, "MPI_COMM_WORLD and MPI_COMM_SELF cannot be freed")
	}
	if err := c.deleteAll(); err != nil {
		return err
	}
	if err := c.buffer.flush(ctx); err != nil {
		return err
	}
	c.remove()
	*r.variable = abi.COMM_NULL
	if !c.lent {
		return c.release()
	}
	lentComms.Lock()
	defer lentComms.Unlock()
	delete(lentComms.byComm, c.coll)
	return nil
}

func commRank(c *comm, rank out) error      { rank.set(c.Rank()); return nil }
func commSize(c *comm, size out) error      { size.set(c.Size()); return nil }
func commTestInter(c *comm, flag out) error { flag.setBool(c.inter); return nil }

// commGetParent answers for a process that was not spawned, as none is.
func commGetParent(parent *handle) error { *parent = abi.COMM_NULL; return nil }

func commGroup(c *comm, result *handle) error   { return newGroup(c.Group(), result) }
func commSetInfo(c *comm, hints *info) error    { return c.hints.update(hints) }
func commGetInfo(c *comm, result *handle) error { return infoDup(c.hints, result) }

func (c *comm) checkInter() error {
	if !c.inter {
		return errorf(abi.ERR_COMM, "this call takes only an intercommunicator")
	}
	return nil
}

func commRemoteSize(c *comm, size out) error {
	size.set(c.RemoteSize())
	return c.checkInter()
}

func commRemoteGroup(c *comm, result *handle) error {
	if err := c.checkInter(); err != nil {
		return err
	}
	return newGroup(c.RemoteGroup(), result)
}

func commCompare(a, b *comm, result out) error {
	if a == b {
		result.set(abi.IDENT)
	} else {
		result.set(max(abi.CONGRUENT, compareGroups(a.Group(), b.Group()), compareGroups(a.RemoteGroup(), b.RemoteGroup())))
	}
	return nil
}
