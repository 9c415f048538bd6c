package coll

import (
	"fmt"
	"strings"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/internal/signature"
	"github.com/gorun-mpi/mpi/pml"
)

// A callRecord sums up one rank's collective call, for comparison with another rank's. It is part of
// a notice, so its fields are in the wire format.
type callRecord struct {
	Rank, Sequence int32     // the rank in the communicator, and the call's number
	ElementSize    uint32    // in bytes, or zero if not known
	Label          pml.Label // see [Call.label]; zero if the call is not known
	Signature      uint64    // of the elements' type
}

// kind returns the kind of the call, or zero if the call is not known.
func (r callRecord) kind() Kind { return Kind(r.Label[0]) }

// serial returns the call's Serial.
func (r callRecord) serial() uint64 { return r.Label[1] >> lengthBits }

func (r callRecord) describeSerial() string {
	if r.serial() == 0 {
		return "not persistent"
	}
	return fmt.Sprint("persistent collective ", r.serial())
}

// matches reports whether two ranks have made the same call.
func (r callRecord) matches(other callRecord) bool {
	return r.Sequence == other.Sequence && r.Label == other.Label && !r.typesConflict(other)
}

// typesConflict reports whether two calls have different types, neither of which is untyped bytes.
func (r callRecord) typesConflict(other callRecord) bool {
	return !signature.Match(r.Signature, other.Signature)
}

// describe returns the call with the arguments that ranks must agree on, as in
// "rank 1 called Bcast(4 elements of int64, root 0)".
func (r callRecord) describe(withLength bool) string {
	if r.kind().String() == "" {
		return fmt.Sprintf("rank %d made some other call, or none", r.Rank)
	}
	if r.ElementSize == 1 { // C counts in bytes
		r.ElementSize = uint32(datatype.BasicSize(r.Signature))
	}
	var arguments []string
	switch bytes, typeName := r.Label[1]&lengthMask, datatype.Describe(r.Signature); {
	case !withLength:
	case bytes == lengthMask:
		arguments = append(arguments, typeName)
	case r.Signature == pml.Untyped:
		arguments = append(arguments, fmt.Sprint(bytes, " bytes"))
	case r.ElementSize != 0 && bytes%uint64(r.ElementSize) == 0:
		arguments = append(arguments, fmt.Sprintf("%d elements of %s", bytes/uint64(r.ElementSize), typeName))
	default:
		arguments = append(arguments, fmt.Sprintf("%d bytes of %s", bytes, typeName))
	}
	if op := reduce.ID(r.Label[0] >> 8); op != 0 && r.kind() != Dup { // Dup's is not the program's
		arguments = append(arguments, op.String())
	}
	if root := int32(r.Label[0] >> 32); r.kind().Rooted() && root == NoRoot {
		arguments = append(arguments, "root ProcNull")
	} else if r.kind().Rooted() {
		arguments = append(arguments, fmt.Sprint("root ", root))
	}
	return fmt.Sprintf("rank %d called %v(%s)", r.Rank, r.kind(), strings.Join(arguments, ", "))
}

// mismatchError describes how two calls differ. Ours is the call of the rank that found the mismatch.
// The error wraps ErrMismatch, or ErrBroken if either call is the placeholder for a rejected one.
func mismatchError(ours, theirs callRecord) error {
	for _, r := range [...]callRecord{ours, theirs} {
		if r.kind() == rejected {
			return fmt.Errorf("%w: rank %d could not start collective %d on it, and its own error says why; Shrink makes a new one",
				ErrBroken, r.Rank, r.Sequence)
		}
	}
	// A message does not carry the size of its elements, so work that out from the signature.
	theirs.ElementSize = uint32(datatype.BasicSize(theirs.Signature))
	if theirs.Signature == ours.Signature && ours.ElementSize != 0 {
		theirs.ElementSize = ours.ElementSize
	}
	a, b := ours, theirs // name the lower rank first, whichever rank found the mismatch
	if b.Rank < a.Rank {
		a, b = b, a
	}
	dataDiffers := a.kind() == b.kind() && ((a.Label[1]^b.Label[1])&lengthMask != 0 || a.typesConflict(b))
	text := a.describe(dataDiffers || a.kind().traits().sameLength) + " but " +
		b.describe(dataDiffers || b.kind().traits().sameLength)
	switch {
	case a.Sequence != b.Sequence:
		text = fmt.Sprintf("%s, as their collectives %d and %d", text, a.Sequence, b.Sequence)
	case a.serial() != b.serial():
		text = fmt.Sprintf("in collective %d on this communicator, %s; the first was %s and the second %s, "+
			"so make and start persistent collectives in the same order on all ranks", a.Sequence, text, a.describeSerial(), b.describeSerial())
	case !dataDiffers && a.Label[0]<<32 == b.Label[0]<<32 && !a.kind().Rooted():
		// All that is left to differ is the hash in the label's first word.
		text += ", and they divide that differently among the ranks"
		fallthrough
	default:
		text = fmt.Sprintf("in collective %d on this communicator, %s", a.Sequence, text)
	}
	if a.kind() == b.kind() && a.typesConflict(b) {
		return fmt.Errorf("%w: %w: %s", ErrMismatch, pml.ErrTypeMismatch, text)
	}
	return fmt.Errorf("%w: %s", ErrMismatch, text)
}
