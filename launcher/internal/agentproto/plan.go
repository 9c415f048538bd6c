package agentproto

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"io"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/topology"
)

// A Plan is one host's part of a job: the ranks that its agent must start, and how. It is sent as a
// gob, so the field names of Plan and of the types in it are part of the protocol.
type Plan struct {
	Size  int    // ranks in the whole job
	Ranks []Rank // the ranks of this host; an index into it is a local rank
	Apps  []App  // all the job's apps, also those without a rank on this host

	Stdio   Stdio
	Scratch string        // if set, a directory to create, and to remove when the connection ends
	Timeout time.Duration // if set, the silence after which the connection counts as dead
}

// Encode turns the plan into a frame's data. Unlike JSON, gob keeps strings that
// are not UTF-8, which arguments may be.
func (p Plan) Encode() []byte { return encode(p) }

// DecodePlan is the inverse of [Plan.Encode].
func DecodePlan(data []byte) (Plan, error) { return decode[Plan](data) }

// EncodeTopology turns a host's topology into a frame's data.
func EncodeTopology(t topology.Topology) []byte { return encode(t) }

// DecodeTopology is the inverse of [EncodeTopology].
func DecodeTopology(data []byte) (topology.Topology, error) { return decode[topology.Topology](data) }

func encode[T Plan | topology.Topology](value T) []byte {
	var b bytes.Buffer
	if err := gob.NewEncoder(&b).Encode(value); err != nil {
		panic(err) // only a type can be at fault, never a value
	}
	return b.Bytes()
}

func decode[T Plan | topology.Topology](data []byte) (value T, err error) {
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	return value, err
}

// A Rank is a process to start.
type Rank struct {
	Rank int
	App  int   // index into Plan.Apps
	CPUs []int // those to bind it to; empty to leave it unbound, as all of a host's ranks then are
}

// An App is a program and the way to run it.
type App struct {
	Program Program
	LibMPI  []Program // if any, a library to preload, and then the files that it needs beside it
	Args    []string
	Env     []string // added to the agent's own environment
	Dir     string   // the working directory; empty for the agent's own
	NeedDir bool     // if Dir does not exist, fail rather than use the agent's own
}

// A Program tells an agent how to find an executable or a library, or to ask for it.
type Program struct {
	Number int    // the index of a RequestProgram frame for it
	Name   string // as the user wrote it
	Path   string // absolute, on gorun's host; empty if it has no path there
	Search bool   // any program called Name on the host's PATH will do
	Digest []byte // if set, the file at Path will do only if it has this digest
	Base   string // the file name to give a copy; empty if gorun has no file to send
}

// An Exit says how a rank's process ended.
type Exit struct {
	Code   int
	Signal syscall.Signal // the signal that killed the process, or zero
}

// Encode turns the exit into a frame's data.
func (e Exit) Encode() []byte { return []byte{byte(e.Code), byte(e.Signal)} }

// DecodeExit is the inverse of [Exit.Encode].
func DecodeExit(data []byte) (Exit, error) {
	if len(data) != 2 {
		return Exit{}, errors.New("malformed exit frame")
	}
	return Exit{int(data[0]), syscall.Signal(data[1])}, nil
}

// Digest returns the SHA-256 hash of an executable, by which an agent tells whether its host
// already has the same file.
func Digest(r io.Reader) ([]byte, error) {
	h := sha256.New()
	_, err := io.Copy(h, r)
	return h.Sum(nil), err
}

// Exit codes for a program that never ran, as in a shell.
const (
	CodeCannotRun = 126
	CodeNotFound  = 127
)
