package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/launcher"
)

// A program is what the command line says about one of the job's programs.
type program struct {
	launcher.App
	ownEnv     []string // settings that later programs do not inherit
	hostfile   string
	libMPI     bool   // its ranks preload gorun's libmpi
	searchPath string // directories in which to look for Program before PATH
}

// inherited returns what a later program starts with, given that p is the first. Its own flags add
// to or replace that.
func (p *program) inherited() program {
	return program{
		App:        launcher.App{Env: slices.Clone(p.Env), Dir: p.Dir, Tags: slices.Clone(p.Tags), BuildFlags: slices.Clone(p.BuildFlags)},
		libMPI:     p.libMPI,
		searchPath: p.searchPath,
	}
}

// programFlags returns the flags that may also come after ":". Most of them set fields of p.
func (o *options) programFlags(p *program) *flag.FlagSet {
	f := flag.NewFlagSet("gorun", flag.ContinueOnError)
	define(f, setRankCount(&p.Ranks), "n", "np", "c")
	define(f, setString(&p.Dir), "wdir", "wd")
	define(f, setString(&p.searchPath), "path")
	define(f, p.addHosts, "H", "host", "hosts", "hostlist", "machinelist")
	define(f, setString(&p.hostfile), "hostfile", "machinefile", "f", "default-hostfile")
	f.BoolVar(&p.libMPI, "libmpi", p.libMPI, "")

	define(f, export(&p.Env), "x")
	definePair(f, setVariable(&p.ownEnv), "env")
	definePair(f, setVariable(&o.env), "genv")
	define(f, exportList(&p.ownEnv), "envlist")
	define(f, exportList(&o.env), "genvlist")
	defineSwitch(f, func() {}, "envall", "genvall")

	definePair(f, o.setParameter(&p.Env), "mca", "omca", "prtemca", "pmixmca")
	definePair(f, o.setParameter(&o.env), "gmca", "gomca")
	for _, name := range []string{"btl", "cpuprofile", "memprofile"} {
		define(f, func(value string) error { return o.setParameter(&p.Env)(name, value) }, name)
	}
	p.defineBuildFlags(f)
	return f
}

// setVariable returns a setter that adds a variable to env.
func setVariable(env *[]string) pairSetter {
	return func(name, value string) error {
		*env = append(*env, name+"="+value)
		return nil
	}
}

// export returns a setter that adds NAME=VALUE to env, or for NAME alone gorun's own value.
func export(env *[]string) func(string) error {
	return func(setting string) error {
		name, _, hasValue := strings.Cut(setting, "=")
		if name == "" {
			return errors.New("it must be NAME or NAME=VALUE")
		}
		if hasValue {
			*env = append(*env, setting)
		} else if value, ok := os.LookupEnv(name); ok {
			*env = append(*env, name+"="+value)
		} else {
			warnf("-x %s has no effect: the variable is not set", name)
		}
		return nil
	}
}

// exportList returns a setter that adds to env those of a list of variables that gorun has.
func exportList(env *[]string) func(string) error {
	return func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			if value, ok := os.LookupEnv(name); ok {
				*env = append(*env, name+"="+value)
			}
		}
		return nil
	}
}

func warnf(format string, args ...any) { fmt.Fprintf(os.Stderr, "gorun: "+format+"\n", args...) }

// setCommand sets the program and its arguments.
func (p *program) setCommand(words []string) {
	p.Program = words[0]
	for _, dir := range filepath.SplitList(p.searchPath) {
		if path, err := exec.LookPath(dir + "/" + p.Program); err == nil && !strings.Contains(p.Program, "/") {
			p.Program = path
		}
	}
	p.Files, p.Args = splitSources(p.Program, words[1:])
}

func (p *program) addHosts(list string) error {
	hosts, err := launcher.ParseHostList(list)
	p.Hosts = append(p.Hosts, hosts...)
	return err
}

// hostsOf returns a program's App.Hosts, given the names in the first program's hostfile, without
// their users. As in Open MPI, --host picks among the hosts of a hostfile.
func (o *options) hostsOf(p *program, listed map[string]bool) ([]launcher.Host, error) {
	if p.hostfile != "" && p.hostfile != o.first.hostfile {
		if len(p.Hosts) > 0 {
			return nil, usageError{errors.New("after ':', give either --host or --hostfile, not both")}
		}
		return readHostfile(p.hostfile)
	}
	hosts := p.Hosts
	if len(hosts) == 0 && p.hostfile == "" {
		hosts = o.first.Hosts
	}
	for _, h := range hosts {
		if len(listed) > 0 && !listed[withoutUser(h.Name)] && !strings.HasPrefix(h.Name, "+") {
			return nil, usageError{fmt.Errorf("--host picks among the hosts of %s, which does not list %s", o.first.hostfile, h.Name)}
		}
	}
	return hosts, nil
}

func withoutUser(host string) string { return strings.ToLower(host[strings.LastIndex(host, "@")+1:]) }

// readHostfile returns the hosts in the named file, or none if name is empty.
func readHostfile(name string) ([]launcher.Host, error) {
	if name == "" {
		return nil, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the hostfile: %w", err)
	}
	defer func() { _ = file.Close() }()
	return launcher.ParseHostfile(name, file)
}
