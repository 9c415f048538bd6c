package datatype

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/gorun-mpi/mpi/pml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// randomLayout returns a layout that is nested up to depth times, and its positions as a plain loop
// lists them.
func randomLayout(r *rand.Rand, depth int) (*Layout, []int) {
	var want []int
	switch kind := r.IntN(4 + 4*min(depth, 1)); kind {
	case 0:
		count, length := r.IntN(6), r.IntN(4)
		stride := length + r.IntN(3)
		for i := range count * length {
			want = append(want, i/length*stride+i%length)
		}
		return must(Strided(count, length, stride)), want
	case 1:
		sizes := []int{1 + r.IntN(4), 1 + r.IntN(4), 1 + r.IntN(4)}
		subsizes, starts := make([]int, 3), make([]int, 3)
		for dim, size := range sizes {
			subsizes[dim] = 1 + r.IntN(size)
			starts[dim] = r.IntN(size - subsizes[dim] + 1)
		}
		for i := range subsizes[0] * subsizes[1] * subsizes[2] {
			z, y, x := i/subsizes[2]/subsizes[1], i/subsizes[2]%subsizes[1], i%subsizes[2]
			want = append(want, ((z+starts[0])*sizes[1]+y+starts[1])*sizes[2]+x+starts[2])
		}
		return must(Subarray(sizes, subsizes, starts)), want
	case 2:
		scale := []int{1, 1, 1000}[r.IntN(3)]
		for _, index := range r.Perm(r.IntN(12)) {
			want = append(want, index*scale)
		}
		return must(Indexed(want)), want
	case 3:
		var starts, lengths []int
		for range r.IntN(5) {
			starts, lengths = append(starts, r.IntN(60)), append(lengths, r.IntN(9))
			for i := range lengths[len(lengths)-1] {
				want = append(want, starts[len(starts)-1]+i)
			}
		}
		return must(Blocks(starts, lengths)), want
	case 4, 5:
		inner, positions := randomLayout(r, depth-1)
		count, stride := r.IntN(4), r.IntN(90)-20
		for i := range count {
			for _, p := range positions {
				want = append(want, p+60+i*stride)
			}
		}
		return must(must(inner.Shift(60)).Repeat(count, stride)), want
	case 6:
		a, first := randomLayout(r, depth-1)
		b, second := randomLayout(r, depth-1)
		return must(Concat([]*Layout{a, b})), slices.Concat(first, second)
	}
	outer, positions := randomLayout(r, depth-1)
	inner, indexes := randomLayout(r, depth-1)
	if inner.high > len(positions) {
		return outer, positions
	}
	for _, i := range indexes {
		want = append(want, positions[i])
	}
	return must(outer.Select(inner)), want
}

func positionsOf(l *Layout) (positions []int) {
	for start, length := range l.allRuns {
		for i := range length {
			positions = append(positions, start+i)
		}
	}
	return positions
}

func TestLayoutsHaveThePositionsOfAPlainLoop(t *testing.T) {
	for seed := range uint64(5000) {
		r := rand.New(rand.NewPCG(seed, 0))
		l, want := randomLayout(r, 3)
		if got := positionsOf(l); !slices.Equal(got, want) || l.Len() != len(want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		if len(want) == 0 {
			continue
		}
		sorted := slices.Sorted(slices.Values(want))
		distinct := len(slices.Compact(slices.Clone(sorted))) == len(want)
		if l.low != sorted[0] || l.high != sorted[len(want)-1]+1 || l.Distinct() != distinct || l.Ascending() != (distinct && slices.IsSorted(want)) {
			t.Fatalf("seed %d: %+v is wrong about %v", seed, l.shape, want)
		}
		if l.Ascending() {
			offset := r.IntN(3*l.high + 2)
			before := 0
			for _, p := range want {
				before += min(max(offset-3*p, 0), 3)
			}
			if got := l.BytesBefore(3, offset); got != before {
				t.Fatalf("seed %d: %d bytes of %v lie before %d, not %d", seed, before, want, offset, got)
			}
		} else if distinct {
			inOrder, order := l.Sorted()
			if !slices.Equal(positionsOf(inOrder), sorted) || !slices.Equal(positionsOf(must(l.Select(order))), sorted) || !inOrder.Ascending() {
				t.Fatalf("seed %d: %v is sorted wrongly", seed, want)
			}
		}
	}
}

// Each view is packed and unpacked in parts of random lengths, which cut runs and elements.
func TestViewsMoveTheRightBytes(t *testing.T) {
	for seed := range uint64(5000) {
		r := rand.New(rand.NewPCG(seed, 1))
		l, positions := randomLayout(r, 2)
		width := []int{1, 3, 4, 8, 16}[r.IntN(5)]
		pitch := width + r.IntN(2)*r.IntN(9)
		offset := r.IntN(pitch - width + 1)
		memory := make([]byte, (l.high+1)*pitch)
		for i := range memory {
			memory[i] = byte(r.Uint32())
		}
		all := must(Field(unsafe.Pointer(&memory[0]), l.high+1, pitch, offset, &pml.Type{Size: width}))
		view := must(Select(all, l))

		var want []byte
		for _, p := range positions {
			want = append(want, memory[p*pitch+offset:][:width]...)
		}
		inParts := func(move func(from, to int)) {
			for from := 0; from < len(want); {
				to := from + 1 + r.IntN(len(want)-from)
				move(from, to)
				from = to
			}
		}
		got := make([]byte, len(view.Bytes))
		inParts(func(from, to int) { Pack(got[from:to], view, from) })
		if !bytes.Equal(got, want) {
			t.Fatalf("seed %d: packed %v, want %v", seed, got, want)
		}
		if errors.Is(CheckWritable(view), ErrRepeats) != !l.Distinct() {
			t.Fatalf("seed %d: CheckWritable is wrong about %v", seed, positions)
		}

		wantMemory := make([]byte, len(memory))
		for _, p := range positions {
			copy(wantMemory[p*pitch+offset:][:width], memory[p*pitch+offset:])
		}
		clear(memory)
		inParts(func(from, to int) { Unpack(view, want[from:to], from) })
		if !bytes.Equal(memory, wantMemory) {
			t.Fatalf("seed %d: unpacked %v, want %v", seed, memory, wantMemory)
		}
	}
}

func TestRegularLayoutsTakeNoList(t *testing.T) {
	box := must(Subarray([]int{1000, 1000, 1000}, []int{500, 500, 500}, []int{1, 2, 3}))
	for name, l := range map[string]*Layout{
		"a box":           box,
		"a repeated box":  must(must(box.Shift(7)).Repeat(1000, 1_000_000_000)),
		"regular indexes": must(Indexed([]int{9, 7, 5, 3})),
		"regular blocks":  must(Blocks([]int{0, 10, 20}, []int{4, 4, 4})),
	} {
		if l.starts != nil {
			t.Errorf("%s has a list of %d runs", name, len(l.starts))
		}
	}
}

func TestATransposedBoxIsSortedWithoutAList(t *testing.T) {
	const side = 1 << 20
	column := must(Strided(side, 1, side))
	for _, l := range []*Layout{must(column.Repeat(side, 1)), must(must(column.Shift(side-1)).Repeat(side, -1))} {
		if sorted, order := l.Sorted(); !l.Distinct() || !sorted.Contiguous() || order.starts != nil {
			t.Errorf("%+v is sorted into %+v and %+v", l.shape, sorted.shape, order.shape)
		}
	}
}

func TestBadLayoutsAreNamed(t *testing.T) {
	errorOf := func(_ *Layout, err error) error { return err }
	ten := must(Range(5, 10))
	for want, errs := range map[string][]error{
		"start (-1)":                      {errorOf(Range(-1, 1))},
		"stride (1)":                      {errorOf(Strided(2, 2, 1))},
		"same number of dimensions":       {errorOf(Subarray([]int{2}, nil, nil))},
		"a box of [2] at [1]":             {errorOf(Subarray([]int{2}, []int{2}, []int{1}))},
		"indexes[1] is -4":                {errorOf(Indexed([]int{0, -4}))},
		"1 starts and 0 lengths":          {errorOf(Blocks([]int{0}, nil))},
		"lengths[0] is -1":                {errorOf(Blocks([]int{0}, []int{-1}))},
		"takes position 5 below 0":        {errorOf(ten.Shift(-6)), errorOf(ten.Shift(math.MinInt))},
		"take position 5 below 0":         {errorOf(ten.Repeat(3, -3)), errorOf(ten.Repeat(2, math.MinInt))},
		"the count is -1":                 {errorOf(ten.Repeat(-1, 0))},
		"position 14, but there are only": {errorOf(ten.Select(ten))},
		"larger than any array": {
			errorOf(Range(math.MaxInt, 1)), errorOf(Strided(math.MaxInt, 1, 2)), errorOf(Strided(3, 1, math.MaxInt)),
			errorOf(Subarray([]int{math.MaxInt / 4, 8}, []int{1, 1}, []int{0, 0})), errorOf(Blocks([]int{0, 0}, []int{maxPosition, 1})),
			errorOf(ten.Shift(math.MaxInt)), errorOf(ten.Repeat(math.MaxInt/4, 0)),
		},
	} {
		for i, err := range errs {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("case %d: got %v, want %q", i, err, want)
			}
		}
	}
}
