package coll

import (
	"fmt"
	"strings"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// A sighting is one rank's call, as far as another can know it.
type sighting struct {
	Rank, Sequence int32
	Size           uint32 // of an element, or zero if not known
	Label          pml.Label
	Signature      uint64
}

func (s sighting) kind() Kind { return Kind(s.Label[0]) }

func (s sighting) agrees(other sighting) bool {
	return s.Sequence == other.Sequence && s.Label == other.Label && !s.clashes(other)
}

func (s sighting) clashes(other sighting) bool {
	return s.Signature != other.Signature && s.Signature != pml.Untyped && other.Signature != pml.Untyped
}

// describe gives the arguments that ranks must agree on.
func (s sighting) describe(withLength bool) string {
	if s.kind().String() == "" {
		return fmt.Sprintf("rank %d made some other call, or none", s.Rank)
	}
	var arguments []string
	if bytes := s.Label[1]; withLength && s.Size != 0 {
		arguments = append(arguments, fmt.Sprintf("%d elements of %s", bytes/uint64(s.Size), datatype.Describe(s.Signature)))
	} else if withLength {
		arguments = append(arguments, fmt.Sprintf("%d bytes of %s", bytes, datatype.Describe(s.Signature)))
	}
	if op := reduce.ID(s.Label[0] >> 8); op != 0 && s.kind() != Dup {
		arguments = append(arguments, op.String())
	}
	if s.kind().Rooted() {
		arguments = append(arguments, fmt.Sprint("root ", s.Label[0]>>32))
	}
	return fmt.Sprintf("rank %d called %v(%s)", s.Rank, s.kind(), strings.Join(arguments, ", "))
}

// describeMismatch takes the finder's own call first.
func describeMismatch(ours, theirs sighting) error {
	for _, s := range [...]sighting{ours, theirs} {
		if s.kind() == rejected {
			return fmt.Errorf("%w: rank %d could not start collective %d on it, and its own error says why; Shrink makes a new one",
				ErrBroken, s.Rank, s.Sequence)
		}
	}
	if theirs.Size = uint32(datatype.BasicSize(theirs.Signature)); theirs.Signature == ours.Signature && ours.Size != 0 {
		theirs.Size = ours.Size
	}
	if theirs.Rank < ours.Rank {
		ours, theirs = theirs, ours
	}
	differ := ours.kind() == theirs.kind() && (ours.Label[1] != theirs.Label[1] || ours.clashes(theirs))
	both := ours.describe(differ || ours.kind().traits().counted) + " but " + theirs.describe(differ || theirs.kind().traits().counted)
	switch {
	case ours.Sequence != theirs.Sequence:
		both = fmt.Sprintf("%s, as their collectives %d and %d", both, ours.Sequence, theirs.Sequence)
	case !differ && ours.Label[0]<<32 == theirs.Label[0]<<32 && !ours.kind().Rooted():
		both += ", and they divide that differently among the ranks"
		fallthrough
	default:
		both = fmt.Sprintf("in collective %d on this communicator, %s", ours.Sequence, both)
	}
	if ours.kind() == theirs.kind() && ours.clashes(theirs) {
		return fmt.Errorf("%w: %w: %s", ErrMismatch, pml.ErrTypeMismatch, both)
	}
	return fmt.Errorf("%w: %s", ErrMismatch, both)
}
