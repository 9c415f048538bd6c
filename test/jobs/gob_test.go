package jobs

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/gorun-mpi/mpi"
)

func TestGobGivesEveryRankTheSameValue(t *testing.T) { inProcess.run(t, 3, gobScenarios...) }

// A lossy value has every kind of part that gob does not carry faithfully.
type lossy struct {
	Name   string
	Zero   *int
	Empty  []int
	Counts map[string]int
	Next   *lossy
	hidden int
}

// undecodable can be encoded, and fails once it is half decoded.
type undecodable struct{ N int }

func (undecodable) GobEncode() ([]byte, error) { return []byte{1}, nil }

func (u *undecodable) GobDecode([]byte) error {
	u.N = -1
	return errors.New("undecodable")
}

// arrivesAs checks that every Gob call turns sent into want, on every rank.
// Ranks other than the root of the broadcast pass it other.
func arrivesAs[T any](ctx context.Context, c *mpi.Comm, sent, other, want T) {
	check := func(call string, got T) {
		expect(reflect.DeepEqual(got, want), "%s on rank %d: got %#v, want %#v", call, c.Rank(), got, want)
	}
	if c.Rank() == 1 {
		other = sent
	}
	check("BcastGob", value(mpi.BcastGob(ctx, c, other, 1)))
	check("BcastGob alone", value(mpi.BcastGob(ctx, c.Self(), sent, 0)))
	gathered := value(mpi.GatherGob(ctx, c, sent, 1))
	equal(len(gathered) == c.Size(), c.Rank() == 1)
	for _, got := range gathered {
		check("GatherGob", got)
	}
	must(mpi.SendGob(ctx, c, sent, c.Rank(), 0))
	got, _, err := mpi.RecvGob[T](ctx, c, c.Rank(), 0)
	must(err)
	check("RecvGob", got)
}

var gobScenarios = defineScenarios(map[string]scenario{
	"what gob leaves out is left out everywhere": func(ctx context.Context, c *mpi.Comm) {
		sent := lossy{Zero: new(0), Empty: []int{}, Counts: map[string]int{"a": 0}, Next: &lossy{Name: "next", hidden: 2}, hidden: 1}
		other := lossy{Name: "old", Zero: new(7), Empty: []int{7}, Counts: map[string]int{"old": 7}, hidden: 7}
		want := lossy{Counts: map[string]int{"a": 0}, Next: &lossy{Name: "next"}}
		arrivesAs(ctx, c, sent, other, want)
		arrivesAs(ctx, c, &sent, &other, &want)
		arrivesAs(ctx, c, []lossy{sent}, []lossy{other, other}, []lossy{want})
		arrivesAs(ctx, c, map[int]lossy{1: sent}, map[int]lossy{2: other}, map[int]lossy{1: want})
		arrivesAs(ctx, c, nil, map[int]int{1: 1}, map[int]int{})
		arrivesAs(ctx, c, []int{}, []int{1}, nil)
		arrivesAs(ctx, c, 0, 7, 0)
	},

	"a gob result shares no memory with the argument": func(ctx context.Context, c *mpi.Comm) {
		counts := map[string]int{"a": 1}
		value(mpi.BcastGob(ctx, c, counts, 1))["a"]++
		for _, entry := range value(mpi.GatherGob(ctx, c, counts, 1)) {
			entry["a"]++
		}
		equal(counts["a"], 1)
	},

	"a broadcast that gob fails at gives every rank an error and zero": func(ctx context.Context, c *mpi.Comm) {
		half, err := mpi.BcastGob(ctx, c, undecodable{5}, 1)
		wantError(err, mpi.ErrTypeMismatch, "undecodable")
		equal(half, undecodable{})
		holes, err := mpi.BcastGob(ctx, c, []*int{nil}, 1)
		expect(err != nil && holes == nil, "got %v, %v", holes, err)
		for _, err := range []error{
			errorOf(mpi.BcastGob(ctx, c, new(*lossy), 1)),
			errorOf(mpi.BcastGob(ctx, c, new(*int), 1)),
			errorOf(mpi.BcastGob[any](ctx, c, (*lossy)(nil), 1)),
		} {
			expect(err != nil, "a nil pointer was broadcast")
		}
	},
})
