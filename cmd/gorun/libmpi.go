package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/internal/libdir"
	"github.com/gorun-mpi/mpi/launcher"
)

// addLibMPI gives gorun's libmpi to each app that has --libmpi, or whose program `gorun cc` has
// linked. The latter could load the copy that it was linked to, but other hosts may not have that,
// and it may be of another version than the job's other ranks.
func (o *options) addLibMPI() error {
	found := map[bool]string{} // by whether it has verbs
	for i := range o.cfg.Apps {
		app := &o.cfg.Apps[i]
		linkedTo, linked := libdir.LinkedBy(executableOf(*app))
		if !linked && !o.programs[i].libMPI {
			continue
		}
		verbs := slices.Contains(app.Tags, "verbs")
		var err error
		if found[verbs] == "" {
			found[verbs], err = findLibMPI(verbs)
		}
		switch {
		case err == nil:
			app.LibMPI = found[verbs]
		case linkedTo != "":
			warnf("%s runs on the libmpi that it was linked to: %v", app.Program, err)
			app.LibMPI = linkedTo
		default:
			return err
		}
	}
	return nil
}

// findLibMPI returns the directory of gorun's libmpi, and builds it if need be.
func findLibMPI(verbs bool) (string, error) {
	return libdir.Find(libdir.Config{Release: release, Verbs: verbs, Log: func(message string) { warnf("%s", message) }})
}

// executableOf returns the file that app runs on this host, or "" if there is none yet. It looks
// where the launcher will: in PATH, in this directory, and then in the app's.
func executableOf(app launcher.App) string {
	candidates := []string{app.Program, "./" + app.Program}
	if app.Dir != "" && strings.Contains(app.Program, "/") {
		candidates = append(candidates, filepath.Join(app.Dir, app.Program))
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}
