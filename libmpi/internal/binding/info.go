package binding

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// An info is an MPI_Info, or the hints of another object.
type info struct {
	mu    sync.Mutex
	pairs []keyValue // in the order in which they were first set
}

type keyValue struct{ key, value string }

var infos = table[info]{null: abi.INFO_NULL, noun: "info object", class: abi.ERR_INFO}

// noHints stands for MPI_INFO_NULL.
var noHints info

// memoryKinds says that buffers must be in the host's memory.
var memoryKinds = keyValue{"mpi_memory_alloc_kinds", "mpi,system"}

func init() { infos.define(abi.INFO_ENV, environment()) }

// environment returns what MPI_INFO_ENV has before MPI_Init.
func environment() *info {
	env := newInfo([]keyValue{memoryKinds})
	if len(os.Args) > 0 {
		env.set("command", os.Args[0])
	}
	if arguments := strings.Join(os.Args[min(len(os.Args), 1):], " "); arguments != "" && len(arguments) <= abi.MAX_INFO_VAL {
		env.set("argv", arguments)
	}
	return env
}

// describeEnvironment adds what is known after MPI_Init.
func describeEnvironment(env *info) { env.set("maxprocs", strconv.Itoa(process.runtime.Size)) }

func newInfo(pairs []keyValue) *info { return &info{pairs: slices.Clone(pairs)} }

func (in *info) snapshot() []keyValue {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.pairs)
}

// index returns where a key is, or -1. The caller holds the lock.
func (in *info) index(key string) int {
	return slices.IndexFunc(in.pairs, func(p keyValue) bool { return p.key == key })
}

func (in *info) get(key string) (value string, found bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if i := in.index(key); i >= 0 {
		return in.pairs[i].value, true
	}
	return "", false
}

func (in *info) set(key, value string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if i := in.index(key); i >= 0 {
		in.pairs[i].value = value
	} else {
		in.pairs = append(in.pairs, keyValue{key, value})
	}
}

// update takes from hints the values of the keys that in has. Those are promises, which gorun has no use for.
func (in *info) update(hints *info) error {
	for _, p := range hints.snapshot() {
		if _, known := in.get(p.key); known && p.key != memoryKinds.key {
			in.set(p.key, p.value)
		}
	}
	return nil
}

func checkKey(key string) error {
	if key == "" || len(key) > abi.MAX_INFO_KEY {
		return errorf(abi.ERR_INFO_KEY, "the key has %d characters: it must have 1 to %d", len(key), abi.MAX_INFO_KEY)
	}
	return nil
}

func infoCreate(result *handle) error { return infoDup(&noHints, result) }

func infoCreateEnv(_ int, _ uintptr, result *handle) error {
	return infoDup(environment(), result)
}

func infoDup(in *info, result *handle) error {
	*result = infos.add(&info{pairs: in.snapshot()})
	return nil
}

func infoFree(variable *handle) error { return infos.free(variable) }

func infoSet(in *info, key, value string) error {
	if len(value) > abi.MAX_INFO_VAL {
		return errorf(abi.ERR_INFO_VALUE, "the value has %d characters: it may have %d", len(value), abi.MAX_INFO_VAL)
	}
	err := checkKey(key)
	if err == nil {
		in.set(key, value)
	}
	return err
}

func infoDelete(in *info, key string) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	i := in.index(key)
	if i < 0 {
		return errorf(abi.ERR_INFO_NOKEY, "there is no key %q", key)
	}
	in.pairs = slices.Delete(in.pairs, i, i+1)
	return nil
}

func infoGet(in *info, key string, room int, text outText, flag out) error {
	value, found := in.get(key)
	if flag.setBool(found); found && room >= 0 {
		text.set(value, room+1)
	}
	return checkKey(key)
}

func infoGetString(in *info, key string, room out, text uintptr, flag out) error {
	value, found := in.get(key)
	if flag.setBool(found); !found {
		return checkKey(key)
	}
	if room.get() > 0 {
		if text == 0 {
			return errNull("value")
		}
		outText(text).set(value, room.get())
	}
	room.set(len(value) + 1)
	return nil
}

func infoGetValuelen(in *info, key string, length, flag out) error {
	value, found := in.get(key)
	if flag.setBool(found); found {
		length.set(len(value))
	}
	return checkKey(key)
}

func infoGetNkeys(in *info, n out) error { n.set(len(in.snapshot())); return nil }

func infoGetNthkey(in *info, n int, key outText) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	if uint(n) >= uint(len(in.pairs)) {
		return errorf(abi.ERR_ARG, "there is no key %d among %d", n, len(in.pairs))
	}
	key.set(in.pairs[n].key, abi.MAX_INFO_KEY+1)
	return nil
}
