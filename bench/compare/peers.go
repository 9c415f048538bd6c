package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The peers, by the names that -peers takes.
const (
	ob1   = "ob1"
	ucx   = "ucx"
	intel = "intel"
	mpich = "mpich"
)

var defaultPeers = []string{ob1, ucx, intel}

// condaPackages gives the conda-forge package to install for each library. Intel's package has no
// headers, but Intel MPI has MPICH's binary interface, so it uses MPICH's.
var condaPackages = map[string]string{"openmpi": "openmpi=5.0.11", "impi_rt": "impi_rt=2021.17", "mpich": "mpich=4"}

// install returns the prefix of one of condaPackages in the cache, and installs the package there
// if it is missing.
func (s *comparison) install(ctx context.Context, name string) (string, error) {
	prefix := filepath.Join(s.cache, name)
	if _, err := os.Stat(filepath.Join(prefix, "bin", "mpiexec")); err == nil {
		return prefix, nil
	}
	for _, tool := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(tool); err == nil {
			s.progress.Printf("installing %s in %s", condaPackages[name], prefix)
			_, err = runCommand(ctx, tool, "create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", condaPackages[name])
			return prefix, err
		}
	}
	return "", fmt.Errorf("cannot install %s: put micromamba, mamba or conda in PATH, or use an Open MPI of your own, as in -peers ob1 -openmpi /usr", condaPackages[name])
}

// buildPeer finds or installs the named peer, and compiles the programs in bench/twin against it.
func (s *comparison) buildPeer(ctx context.Context, name string) (c implementation, err error) {
	var compiler, libraries []string
	switch name {
	case ob1, ucx:
		c, compiler, err = s.openMPI(ctx, name)
	case intel:
		c, compiler, libraries, err = s.intelMPI(ctx)
	case mpich:
		c, compiler, libraries, err = s.mpich(ctx)
	default:
		err = fmt.Errorf("unknown peer %q: -peers takes a list out of ob1, ucx, intel and mpich", name)
	}
	if err != nil {
		return c, err
	}
	s.progress.Printf("building the C twin for %s", c.Version)
	c.Name, c.programs = name, map[program][]string{}
	for p, dir := range map[program]string{benchProgram: "", emptyProgram: "empty", heatProgram: "heat"} {
		sources, err := filepath.Glob(filepath.Join(s.root, "bench", "twin", dir, "*.c"))
		if err != nil {
			return c, err
		}
		c.programs[p] = []string{filepath.Join(s.scratch, name+"-twin"+dir)}
		if _, err := runCommand(ctx, slices.Concat(compiler, []string{"-O2", "-pthread", "-o", c.programs[p][0]}, sources, libraries)...); err != nil {
			return c, err
		}
	}
	return c, nil
}

// openMPIVersion finds the whole and the major version in the output of mpirun --version. Under a
// name other than mpirun, version 4 calls itself OpenRTE.
var openMPIVersion = regexp.MustCompile(`\((?:Open MPI|OpenRTE)\) ((\d+)\.\S+)`)

// openMPI returns Open MPI with the PML that name chooses, ob1 or ucx, and its compiler command.
func (s *comparison) openMPI(ctx context.Context, name string) (c implementation, compiler []string, err error) {
	prefix := s.openMPIPrefix
	if prefix == "" {
		if prefix, err = s.install(ctx, "openmpi"); err != nil {
			return c, nil, err
		}
	}
	mpirun := openMPITool(prefix, "mpirun")
	text, err := runCommand(ctx, mpirun, "--version")
	version := openMPIVersion.FindStringSubmatch(text)
	if version == nil {
		return c, nil, errors.Join(fmt.Errorf("%s is not Open MPI's: -openmpi takes the directory that holds its bin", mpirun), err)
	}
	c.Version = fmt.Sprintf("Open MPI %s (%s)", version[1], name)
	c.launcher = func(kind jobKind) []string {
		return append([]string{mpirun}, strings.Fields(openMPIFlags(name, version[2], kind))...)
	}
	// conda-forge's mpicc defaults to a compiler that it does not install.
	return c, []string{"env", "OMPI_CC=cc", openMPITool(prefix, "mpicc")}, nil
}

// openMPITool returns the path of one of Open MPI's programs. It prefers Debian's name, with the
// suffix .openmpi, since on Debian the plain name may lead to MPICH's program.
func openMPITool(prefix, name string) string {
	path := filepath.Join(prefix, "bin", name)
	if _, err := os.Stat(path + ".openmpi"); err == nil {
		return path + ".openmpi"
	}
	return path
}

// intelMPI returns Intel MPI, its compiler command and its linker flags.
func (s *comparison) intelMPI(ctx context.Context) (c implementation, compiler, libraries []string, err error) {
	prefix, err := s.install(ctx, "impi_rt")
	if err != nil {
		return c, nil, nil, err
	}
	headers, err := s.install(ctx, "mpich")
	if err != nil {
		return c, nil, nil, err
	}
	bin, lib := filepath.Join(prefix, "bin"), filepath.Join(prefix, "lib")
	c.launcher = func(kind jobKind) []string {
		paths := []string{"env", "PATH=" + bin + ":" + os.Getenv("PATH"), "I_MPI_ROOT=" + prefix, "FI_PROVIDER_PATH=" + lib}
		return slices.Concat(paths, strings.Fields(intelVariables(kind)), []string{"mpiexec"})
	}
	text, err := runCommand(ctx, append(c.launcher(jobKind{}), "--version")...)
	c.Version = "Intel MPI " + regexp.MustCompile(`\d{4}\.\d+`).FindString(text)
	return c, []string{"cc", "-I" + filepath.Join(headers, "include")}, linkFlags(lib), err
}

// mpich returns MPICH, its compiler command and its linker flags.
func (s *comparison) mpich(ctx context.Context) (c implementation, compiler, libraries []string, err error) {
	prefix, err := s.install(ctx, "mpich")
	if err != nil {
		return c, nil, nil, err
	}
	mpiexec, lib := filepath.Join(prefix, "bin", "mpiexec"), filepath.Join(prefix, "lib")
	c.launcher = func(kind jobKind) []string {
		return slices.Concat([]string{"env"}, strings.Fields(mpichVariables(kind)), []string{mpiexec, "-iface", "lo"})
	}
	text, err := runCommand(ctx, mpiexec, "--version")
	c.Version = "MPICH " + regexp.MustCompile(`\d+\.\d\S*`).FindString(text)
	return c, []string{"cc", "-I" + filepath.Join(prefix, "include")}, linkFlags(lib), err
}

func linkFlags(lib string) []string { return []string{"-L" + lib, "-Wl,-rpath," + lib, "-lmpi"} }
