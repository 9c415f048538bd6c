package binding

import (
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
)

// A fortranKind is a predefined type, with the decimal digits and the decimal exponent that it can hold.
type fortranKind struct {
	handle              handle
	precision, exponent int
}

// The kinds of each class, narrowest first.
var (
	integerKinds = []fortranKind{{abi.INTEGER1, 0, 2}, {abi.INTEGER2, 0, 4}, {abi.INTEGER4, 0, 9}, {abi.INTEGER8, 0, 18}}
	realKinds    = []fortranKind{{abi.REAL4, 6, 37}, {abi.REAL8, 15, 307}, {abi.REAL16, 33, 4931}}
	complexKinds = []fortranKind{{abi.COMPLEX8, 6, 37}, {abi.COMPLEX16, 15, 307}, {abi.COMPLEX32, 33, 4931}}
)

// selectedKinds has the types that have been asked for, by combiner, precision and exponent. They count as
// predefined, so the same arguments give the same handle.
var selectedKinds = struct {
	sync.Mutex
	handles map[[3]int]handle
}{handles: map[[3]int]handle{}}

func (r *recipe) isFortranKind() bool {
	return abi.COMBINER_F90_REAL <= r.combiner && r.combiner <= abi.COMBINER_F90_INTEGER
}

// selectKind finds the narrowest kind that is enough. MPI_UNDEFINED, being negative, asks for nothing.
func selectKind(kinds []fortranKind, r recipe, precision, exponent int, result *handle) error {
	i := slices.IndexFunc(kinds, func(k fortranKind) bool { return k.precision >= precision && k.exponent >= exponent })
	if i < 0 {
		return errorf(abi.ERR_ARG, "no type has the precision %d and the range %d", max(precision, 0), max(exponent, 0))
	}
	selectedKinds.Lock()
	defer selectedKinds.Unlock()
	key := [3]int{r.combiner, precision, exponent}
	if *result = selectedKinds.handles[key]; *result != 0 {
		return nil
	}
	if err := newType(types.get(kinds[i].handle).Map, nil, r, result); err != nil {
		return err
	}
	selectedKinds.handles[key] = *result
	return typeCommit(result)
}

func typeCreateF90Integer(exponent int, result *handle) error {
	return selectKind(integerKinds, recipe{combiner: abi.COMBINER_F90_INTEGER, integers: []int{exponent}}, 0, exponent, result)
}

func typeCreateF90Real(precision, exponent int, result *handle) error {
	return selectKind(realKinds, recipe{combiner: abi.COMBINER_F90_REAL, integers: []int{precision, exponent}}, precision, exponent, result)
}

func typeCreateF90Complex(precision, exponent int, result *handle) error {
	return selectKind(complexKinds, recipe{combiner: abi.COMBINER_F90_COMPLEX, integers: []int{precision, exponent}}, precision, exponent, result)
}

func typeMatchSize(class, size int, result *handle) error {
	byClass := map[int][]fortranKind{abi.TYPECLASS_INTEGER: integerKinds, abi.TYPECLASS_REAL: realKinds, abi.TYPECLASS_COMPLEX: complexKinds}
	for _, kind := range byClass[class] {
		if types.get(kind.handle).Size == size {
			*result = kind.handle
			return nil
		}
	}
	return errorf(abi.ERR_ARG, "no type of the class %d has %d bytes", class, size)
}

func typeGetValueIndex(value, index *typeObject, result *handle) error {
	*result = abi.DATATYPE_NULL
	for pair, fields := range typemap.Pairs {
		if fields == [2]uint32{uint32(value.handle), uint32(index.handle)} {
			*result = handle(pair)
		}
	}
	return nil
}
