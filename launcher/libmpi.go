package launcher

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// libMPIFiles are what a rank needs of App.LibMPI. It preloads the first, which loads the second
// from its own directory.
var libMPIFiles = [...]string{"libmpi.so.12", "libgorun.so"}

// A library is the files of one App.LibMPI, in the order of libMPIFiles.
type library []*program

// openLibraries opens the library of each app that has one, and returns them by App.LibMPI. The
// caller must call closeLibraries on the result, even after an error.
func openLibraries(apps []App) (map[string]library, error) {
	libraries := map[string]library{}
	for _, app := range apps {
		if app.LibMPI == "" || libraries[app.LibMPI] != nil {
			continue
		}
		dir, err := filepath.Abs(app.LibMPI)
		if err != nil {
			return libraries, err
		}
		for _, name := range libMPIFiles {
			file, err := os.Open(filepath.Join(dir, name))
			if err != nil {
				return libraries, fmt.Errorf("gorun's libmpi is incomplete: %w", err)
			}
			libraries[app.LibMPI] = append(libraries[app.LibMPI], newProgram(agentproto.Program{Name: name, Path: file.Name()}, file))
		}
	}
	return libraries, nil
}

func closeLibraries(libraries map[string]library) {
	for _, files := range libraries {
		closePrograms(files)
	}
}

// addLibraries gives the job its apps' libraries, and lets the agents ask for copies of their files.
func (j *job) addLibraries(libraries map[string]library) {
	j.libMPI = libraries
	for _, files := range libraries {
		j.programs = append(j.programs, files...)
	}
}
