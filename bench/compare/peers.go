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

// packages are the conda-forge packages behind them. Intel's has no headers, but
// shares MPICH's binary interface.
var packages = map[string]string{"openmpi": "openmpi=5.0.11", "impi_rt": "impi_rt=2021.17", "mpich": "mpich=4"}

// install returns the prefix of one of the packages, which it installs the first time.
func (s *comparison) install(ctx context.Context, name string) (string, error) {
	prefix := filepath.Join(s.cache, name)
	if _, err := os.Stat(filepath.Join(prefix, "bin", "mpiexec")); err == nil {
		return prefix, nil
	}
	for _, tool := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(tool); err == nil {
			s.progress.Printf("installing %s in %s", packages[name], prefix)
			_, err = output(ctx, tool, "create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", packages[name])
			return prefix, err
		}
	}
	return "", fmt.Errorf("cannot install %s: put micromamba, mamba or conda in PATH, or use an Open MPI of your own, as in -peers ob1 -openmpi /usr", packages[name])
}

func (s *comparison) buildPeer(ctx context.Context, name string) (c contender, err error) {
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
	for p, dir := range map[program]string{benchmarks: "", emptyJob: "empty", heat: "heat"} {
		sources, err := filepath.Glob(filepath.Join(s.root, "bench", "twin", dir, "*.c"))
		if err != nil {
			return c, err
		}
		c.programs[p] = []string{filepath.Join(s.scratch, name+"-twin"+dir)}
		if _, err := output(ctx, slices.Concat(compiler, []string{"-O2", "-pthread", "-o", c.programs[p][0]}, sources, libraries)...); err != nil {
			return c, err
		}
	}
	return c, nil
}

// Under a name other than mpirun, version 4 calls itself OpenRTE.
var openMPIVersion = regexp.MustCompile(`\((?:Open MPI|OpenRTE)\) ((\d+)\.\S+)`)

func (s *comparison) openMPI(ctx context.Context, name string) (c contender, compiler []string, err error) {
	prefix := s.openMPIPrefix
	if prefix == "" {
		if prefix, err = s.install(ctx, "openmpi"); err != nil {
			return c, nil, err
		}
	}
	mpirun := tool(prefix, "mpirun")
	text, err := output(ctx, mpirun, "--version")
	version := openMPIVersion.FindStringSubmatch(text)
	if version == nil {
		return c, nil, errors.Join(fmt.Errorf("%s is not Open MPI's: -openmpi takes the directory that holds its bin", mpirun), err)
	}
	c.Version = fmt.Sprintf("Open MPI %s (%s)", version[1], name)
	c.launcher = func(kind jobKind) []string {
		return append([]string{mpirun}, strings.Fields(openMPIFlags(name, version[2], kind))...)
	}
	// conda-forge's mpicc defaults to a compiler that it does not install.
	return c, []string{"env", "OMPI_CC=cc", tool(prefix, "mpicc")}, nil
}

// tool prefers Debian's name, since there the plain one may be MPICH's.
func tool(prefix, name string) string {
	path := filepath.Join(prefix, "bin", name)
	if _, err := os.Stat(path + ".openmpi"); err == nil {
		return path + ".openmpi"
	}
	return path
}

func (s *comparison) intelMPI(ctx context.Context) (c contender, compiler, libraries []string, err error) {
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
	text, err := output(ctx, append(c.launcher(jobKind{}), "--version")...)
	c.Version = "Intel MPI " + regexp.MustCompile(`\d{4}\.\d+`).FindString(text)
	return c, []string{"cc", "-I" + filepath.Join(headers, "include")}, linkFlags(lib), err
}

func (s *comparison) mpich(ctx context.Context) (c contender, compiler, libraries []string, err error) {
	prefix, err := s.install(ctx, "mpich")
	if err != nil {
		return c, nil, nil, err
	}
	mpiexec, lib := filepath.Join(prefix, "bin", "mpiexec"), filepath.Join(prefix, "lib")
	c.launcher = func(kind jobKind) []string {
		return slices.Concat([]string{"env"}, strings.Fields(mpichVariables(kind)), []string{mpiexec, "-iface", "lo"})
	}
	text, err := output(ctx, mpiexec, "--version")
	c.Version = "MPICH " + regexp.MustCompile(`\d+\.\d\S*`).FindString(text)
	return c, []string{"cc", "-I" + filepath.Join(prefix, "include")}, linkFlags(lib), err
}

func linkFlags(lib string) []string { return []string{"-L" + lib, "-Wl,-rpath," + lib, "-lmpi"} }
