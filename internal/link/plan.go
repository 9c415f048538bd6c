package link

import (
	"crypto/sha256"
	"io"
	"syscall"
	"time"
)

// A Plan is one host's part of a job.
type Plan struct {
	Size  int // ranks in the whole job
	Ranks []Rank
	Apps  []App

	BindToCore   bool
	InheritStdin bool          // rank 0 gets the agent's standard input, not Stdin frames
	Scratch      string        // if set, a directory to create, and to remove when the link ends
	Timeout      time.Duration // if set, the silence after which the link counts as dead
}

// A Rank is a process to start.
type Rank struct {
	Rank int
	App  int // index into Plan.Apps
}

// An App is a program and the way to run it.
type App struct {
	Program Program
	Args    []string
	Env     []string // added to the agent's own environment
	Dir     string   // empty for the agent's own
	NeedDir bool     // a host without Dir fails, rather than using its own
}

// A Program tells an agent how to find an executable, or to ask for it.
type Program struct {
	Name   string // as the user wrote it
	Path   string // absolute, on gorun's host; empty if it has no path there
	Search bool   // any program called Name on the host's PATH will do
	Digest []byte // if set, the file at Path will do only if it has this digest
	Base   string // the file name for a copy; empty if gorun has none to give
}

// An Exit says how a rank's process ended.
type Exit struct {
	Code   int
	Signal syscall.Signal // zero unless one killed it
}

// Digest identifies the contents of a program.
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
