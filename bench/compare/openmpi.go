package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const installHelp = `Install Open MPI and a C compiler, for example with
  apt-get install openmpi-bin libopenmpi-dev gcc
or
  micromamba create -p DIR -c conda-forge openmpi
If it is not on PATH, give -openmpi DIR, where DIR holds bin/mpirun`

// openMPI is an installation of Open MPI.
type openMPI struct {
	name          string // with the version
	major         int
	mpirun, mpicc string
}

// Under a name other than mpirun, version 4 calls itself OpenRTE.
var openMPIVersion = regexp.MustCompile(`\((?:Open MPI|OpenRTE)\) ((\d+)\.\S+)`)

func findOpenMPI(ctx context.Context, prefix string) (openMPI, error) {
	mpirun, err := findTool(prefix, "mpirun")
	if err != nil {
		return openMPI{}, err
	}
	text, err := output(ctx, mpirun, "--version")
	if err != nil {
		return openMPI{}, err
	}
	version := openMPIVersion.FindStringSubmatch(text)
	if version == nil {
		return openMPI{}, fmt.Errorf("%s is not Open MPI's\n%s", mpirun, installHelp)
	}
	major, err := strconv.Atoi(version[2])
	if err != nil {
		return openMPI{}, err
	}
	// The compiler must be the launcher's own, whatever else is on PATH.
	mpicc, err := findTool(filepath.Dir(filepath.Dir(mpirun)), "mpicc")
	return openMPI{"Open MPI " + version[1], major, mpirun, mpicc}, err
}

// findTool looks in prefix/bin, or on PATH if there is no prefix.
func findTool(prefix, name string) (string, error) {
	if prefix != "" {
		name = filepath.Join(prefix, "bin", name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot find %s\n%s", name, installHelp)
	}
	// On Debian the plain name may be MPICH's.
	if own, err := exec.LookPath(path + ".openmpi"); err == nil {
		path = own
	}
	return filepath.Abs(path)
}

func (o openMPI) stacks() map[string][]string {
	sm := "sm"
	if o.major < 5 {
		sm = "vader"
	}
	return map[string][]string{
		"sm":  strings.Fields("--mca pml ob1 --mca btl self," + sm),
		"tcp": strings.Fields("--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo"),
	}
}

func (o openMPI) buildTwin(ctx context.Context, dir string) (contender, error) {
	c := contender{
		name:   o.name,
		launch: []string{o.mpirun, "--allow-run-as-root", "-n", "2"},
		stacks: o.stacks(),
		bench:  filepath.Join(dir, "twin"),
		empty:  filepath.Join(dir, "twin-empty"),
	}
	root, err := output(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return c, err
	}
	sources := filepath.Join(strings.TrimSpace(root), "bench", "twin")
	if err := o.compile(ctx, sources, c.bench); err != nil {
		return c, err
	}
	return c, o.compile(ctx, filepath.Join(sources, "empty"), c.empty)
}

// compile builds the C files in a directory into a program.
func (o openMPI) compile(ctx context.Context, sources, program string) error {
	files, err := os.ReadDir(sources)
	if err != nil {
		return err
	}
	// conda-forge's mpicc defaults to a compiler that it does not install.
	argv := []string{"env", "OMPI_CC=" + cmp.Or(os.Getenv("OMPI_CC"), "cc"), o.mpicc, "-O2", "-o", program}
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".c" {
			argv = append(argv, filepath.Join(sources, file.Name()))
		}
	}
	_, err = output(ctx, argv...)
	return err
}
