// Package libdir finds or builds a library directory, which holds gorun's C interface:
//
//	libmpi.so.12   what programs load; at the first MPI call it loads libgorun.so from beside itself
//	libmpi.so      a link to that, for -lmpi
//	libgorun.so    the Go runtime, with the layers of a rank
//	include/mpi.h  the header
//
// A directory never changes once it has its name, so a running job can rely on it.
//
// The files are:
//
//	libdir.go  Find: the directory beside gorun, or else one from the cache
//	source.go  finding the module's source
//	cache.go   naming a build by its inputs, and sharing the cache between processes
//	build.go   the commands that build a directory
//	keep.go    the lasting copies to which programs are linked
package libdir

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// The files of a library directory.
const (
	libraryFile = "libmpi.so.12"
	linkFile    = "libmpi.so"
	runtimeFile = "libgorun.so"
	headerFile  = "include/mpi.h"
)

// A Config says which library is wanted.
type Config struct {
	// Release is gorun's version if it comes from a release archive, and otherwise "".
	Release string
	// Verbs asks for a library that can use RDMA devices.
	Verbs bool
	// Log tells the user of a build that is about to take a while, or of a lesser choice.
	Log func(message string)
}

// Find returns the library directory for the running gorun. That is ../lib/gorun from its executable
// if there is one, and otherwise a build of the module's source, from the user's cache.
func Find(cfg Config) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	return find(cfg, self)
}

// find is Find for the gorun whose executable is self.
func find(cfg Config, self string) (string, error) {
	installed := filepath.Join(self, "../../lib/gorun")
	isInstalled := isComplete(installed) && isTrusted(installed, self)
	if isInstalled && !cfg.Verbs {
		return installed, nil
	}
	dir, err := fromSource(cfg, self)
	switch {
	case err == nil:
		return dir, nil
	case isInstalled:
		cfg.Log(fmt.Sprintf("using %s, which may lack RDMA, since libmpi cannot be built with verbs: %v", installed, err))
		return installed, nil
	}
	return "", fmt.Errorf("cannot build libmpi: %w", err)
}

func fromSource(cfg Config, self string) (string, error) {
	source, err := findSource(recordedSource(), self, cfg.Release)
	if err != nil {
		return "", err
	}
	return cached(Recipe{Source: source, Verbs: cfg.Verbs}, cfg.Log)
}

// isComplete reports whether dir has all the files of a library directory.
func isComplete(dir string) bool {
	for _, name := range []string{libraryFile, linkFile, runtimeFile, headerFile} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return false
		}
	}
	return true
}

// isTrusted reports whether path belongs to this user, to root, or to the owner of gorun's executable
// self. Otherwise any user could plant code in /tmp, for a gorun below it to find and run.
func isTrusted(path, self string) bool {
	owner, ok := ownerOf(path)
	installer, _ := ownerOf(self)
	return ok && (owner == 0 || owner == os.Getuid() || owner == installer)
}

func ownerOf(path string) (uid int, ok bool) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, false
	}
	return int(info.Sys().(*syscall.Stat_t).Uid), true
}
