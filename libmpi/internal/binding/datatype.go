package binding

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// A typeObject is an MPI_Datatype.
type typeObject struct {
	*typemap.Map
	plain     bool     // it is committed, small, starts at zero and has no gaps: an array of it is count*Size bytes
	wire      pml.Type // of its messages, once it is committed
	committed atomic.Bool
	ops       *builtinOps // on its Element; nil if it has none

	counted
	attributes
	name   objectName
	recipe recipe
}

// A recipe is how a datatype was made, as MPI_Type_get_contents gives it.
type recipe struct {
	combiner                    int
	integers, addresses, counts []int
	types                       []*typeObject // each has a reference
}

var types = table[typeObject]{null: abi.DATATYPE_NULL, noun: "datatype", class: abi.ERR_TYPE}

func defineTypes() {
	for h, m := range typemap.Predefined {
		t := &typeObject{Map: m, recipe: recipe{combiner: abi.COMBINER_NAMED}}
		t.name.Store(&m.Predefined.Name)
		t.setHandle(handle(h))
		t.commit()
		types.define(t.handle, t)
	}
}

func (t *typeObject) setHandle(h handle) { t.handle, t.owner = h, h }

// newType stores the handle of a new datatype, unless there is an error, which it returns.
func newType(m *typemap.Map, err error, r recipe, result *handle) error {
	if err != nil {
		return err
	}
	for _, part := range r.types {
		part.retain()
	}
	t := &typeObject{Map: m, recipe: r}
	t.setHandle(types.add(t))
	*result = t.handle
	return nil
}

// maxPlainSize keeps the product of a size and a count of 48 bits from overflowing.
const maxPlainSize = 1 << 14

func (t *typeObject) commit() {
	if t.committed.Load() {
		return
	}
	t.wire, t.ops = coll.Untyped, opsByElement[t.Element]
	if process.checkTypes {
		t.wire.Signature = t.Signature()
	}
	t.plain = t.Dense() && t.TrueLB == 0 && t.Size <= maxPlainSize
	t.committed.Store(true)
}

// release gives up a reference to t, which may be nil. The last deletes its attributes.
func (t *typeObject) release() error {
	if t == nil || t.handle.isPredefined() || !t.drop() {
		return nil
	}
	if err := t.deleteAll(); err != nil {
		t.retain()
		return err
	}
	types.remove(t.handle)
	var err error
	for _, part := range t.recipe.types {
		err = cmp.Or(err, part.release())
	}
	return err
}

func typeCommit(variable *handle) error {
	t, err := types.find(*variable)
	if err == nil {
		t.commit()
	}
	return err
}

func typeFree(variable *handle) error {
	t, err := types.find(*variable)
	if err != nil {
		return err
	}
	if t.handle.isPredefined() || t.recipe.isFortranKind() {
		return errorf(abi.ERR_TYPE, "a predefined datatype cannot be freed")
	}
	if err = t.release(); err == nil {
		*variable = abi.DATATYPE_NULL
	}
	return err
}

func typeDup(old *typeObject, result *handle) error {
	m, err := typemap.Resized(old.Map, old.LB, old.Extent())
	if err := newType(m, err, recipe{combiner: abi.COMBINER_DUP, types: []*typeObject{old}}, result); err != nil {
		return err
	}
	t := types.get(*result)
	if old.committed.Load() {
		t.commit()
	}
	if err = old.copyTo(&t.attributes); err != nil {
		_ = typeFree(result) // the copy's error is the one to report
	}
	return err
}

func typeSize(t *typeObject, size out) error     { size.set(t.Size); return nil }
func typeExtent(t *typeObject, extent out) error { extent.set(t.Extent()); return nil }
func typeLb(t *typeObject, lb out) error         { lb.set(t.LB); return nil }
func typeUb(t *typeObject, ub out) error         { ub.set(t.UB); return nil }

func typeGetExtent(t *typeObject, lb, extent out) error {
	lb.set(t.LB)
	extent.set(t.Extent())
	return nil
}

func typeGetTrueExtent(t *typeObject, lb, extent out) error {
	lb.set(t.TrueLB)
	extent.set(t.TrueUB - t.TrueLB)
	return nil
}

var errLargeRecipe = errorf(abi.ERR_TYPE, "the datatype was made with large counts; use the _c form of this call")

func typeGetEnvelope(t *typeObject, integers, addresses, datatypes, combiner out) error {
	if len(t.recipe.counts) > 0 {
		return errLargeRecipe
	}
	return typeGetEnvelopeC(t, integers, addresses, combiner, datatypes, combiner) // the combiner is stored last
}

func typeGetEnvelopeC(t *typeObject, integers, addresses, counts, datatypes, combiner out) error {
	r := &t.recipe
	integers.set(len(r.integers))
	addresses.set(len(r.addresses))
	counts.set(len(r.counts))
	datatypes.set(len(r.types))
	combiner.set(r.combiner)
	return nil
}

func typeGetContents(t *typeObject, maxIntegers, maxAddresses, maxTypes int, integers, addresses, datatypes array) error {
	if len(t.recipe.counts) > 0 {
		return errLargeRecipe
	}
	return typeGetContentsC(t, maxIntegers, maxAddresses, 0, maxTypes, integers, addresses, array{}, datatypes)
}

func typeGetContentsC(t *typeObject, maxIntegers, maxAddresses, maxCounts, maxTypes int, integers, addresses, counts, datatypes array) error {
	r := &t.recipe
	switch {
	case r.combiner == abi.COMBINER_NAMED:
		return errorf(abi.ERR_TYPE, "a predefined datatype has no contents")
	case maxIntegers < len(r.integers) || maxAddresses < len(r.addresses) || maxCounts < len(r.counts) || maxTypes < len(r.types):
		return errorf(abi.ERR_ARG, "the arrays are too short; MPI_Type_get_envelope gives their lengths")
	}
	err := cmp.Or(integers.write("integers", maxIntegers, r.integers), addresses.write("addresses", maxAddresses, r.addresses),
		counts.write("counts", maxCounts, r.counts), datatypes.check("types", len(r.types)))
	for i := 0; i < len(r.types) && err == nil; i++ {
		datatypes.element(i).set(int(int32(r.types[i].retain())))
	}
	return err
}

// newRecipe returns the recipe of a constructor whose arguments are counts, and then addresses. The
// large-count form gives both as counts.
func newRecipe(combiner int, large bool, counts, addresses []int, parts ...*typeObject) recipe {
	if large {
		return recipe{combiner: combiner, counts: slices.Concat(counts, addresses), types: parts}
	}
	return recipe{combiner: combiner, integers: counts, addresses: addresses, types: parts}
}
