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
)

var peerNames = []string{ob1, ucx, intel}

// packages are the conda-forge packages behind them. Intel's has no headers, but
// shares MPICH's binary interface.
var packages = map[string]string{"openmpi": "openmpi=5.0.11", "intel": "impi_rt=2021.17", "mpich": "mpich=4"}

// install returns the prefix of one of the packages, which it installs the first time.
func (s *session) install(ctx context.Context, name string) (string, error) {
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

func (s *session) buildPeer(ctx context.Context, name string) (c contender, err error) {
	var compiler []string
	if name == intel {
		c, compiler, err = s.intelMPI(ctx)
	} else {
		c, compiler, err = s.openMPI(ctx, name)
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
		if _, err := output(ctx, slices.Concat(compiler, []string{"-O2", "-pthread", "-o", c.programs[p][0]}, sources, c.libraries)...); err != nil {
			return c, err
		}
	}
	c.programs[heat] = append(c.programs[heat], heatSize, heatSteps)
	return c, nil
}

// Under a name other than mpirun, version 4 calls itself OpenRTE.
var openMPIVersion = regexp.MustCompile(`\((?:Open MPI|OpenRTE)\) ((\d+)\.\S+)`)

func (s *session) openMPI(ctx context.Context, name string) (c contender, compiler []string, err error) {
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
	sm := map[bool]string{true: "vader", false: "sm"}[version[2] == "4"]
	c.Version, c.launch = fmt.Sprintf("Open MPI %s (%s)", version[1], name), []string{mpirun, "--allow-run-as-root", "--oversubscribe"}
	c.stacks = map[string][]string{
		"sm":  strings.Fields("--mca pml ob1 --mca btl self," + sm),
		"tcp": strings.Fields("--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo"),
	}
	if name == ucx {
		c.stacks = map[string][]string{"sm": strings.Fields("--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any")}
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

func (s *session) intelMPI(ctx context.Context) (c contender, compiler []string, err error) {
	prefix, err := s.install(ctx, "intel")
	if err != nil {
		return c, nil, err
	}
	headers, err := s.install(ctx, "mpich")
	if err != nil {
		return c, nil, err
	}
	bin, lib := filepath.Join(prefix, "bin"), filepath.Join(prefix, "lib")
	c.launch = []string{"env", "PATH=" + bin + ":" + os.Getenv("PATH"), "I_MPI_ROOT=" + prefix, "I_MPI_FABRICS=shm", "mpiexec"}
	c.stacks, c.libraries = map[string][]string{"sm": {}}, []string{"-L" + lib, "-Wl,-rpath," + lib, "-lmpi"}
	text, err := output(ctx, append(c.launch, "--version")...)
	c.Version = "Intel MPI " + regexp.MustCompile(`\d{4}\.\d+`).FindString(text)
	return c, []string{"cc", "-I" + filepath.Join(headers, "include")}, err
}
