//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// installed makes the run use a gorun below prefix, with a library beside it. The library's files
// hold only their own names, so the dynamic linker complains of the preload, and goes on.
func (r *run) installed(prefix string) *run {
	r.t.Helper()
	for _, name := range []string{"libmpi.so.12", "libmpi.so", "libgorun.so", "include/mpi.h"} {
		r.file(prefix+"/lib/gorun/"+name, name+" ")
	}
	r.Path = filepath.Join(r.dir, prefix, "bin/gorun")
	r.must(os.Mkdir(filepath.Dir(r.Path), 0o700))
	r.must(os.Link(bin+"/gorun", r.Path))
	return r.env("XDG_DATA_HOME="+r.dir+"/data", "GORUN_MCA_btl=^rdma")
}

func TestLibMPIIsPreloaded(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		const show = `echo $PMI_RANK ${LD_PRELOAD#$TEST_DIR/}`
		const ours = "opt/lib/gorun/libmpi.so.12"
		gorun("--libmpi", "-n", "1", "sh", "-c", show, ":", "-x", "LD_PRELOAD=libm.so.6", "sh", "-c", show, ":", "--libmpi=false", "sh", "-c", show).
			installed("opt").exits(0).prints("0 "+ours, "1 "+ours+":libm.so.6", "2")
		gorun("-n", "1", "sh", "-c", show, ":", "--libmpi", "sh", "-c", show).installed("opt").exits(0).prints("0", "1 "+ours)
		gorun("--app", "list").file("list", "--libmpi sh -c '"+show+"'\nsh -c '"+show+"'").installed("opt").exits(0).prints("0 "+ours, "1")
	})
}

func TestLibMPIIsCopiedFromAPathThatCannotBePreloaded(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		const show = `echo $(cat "$LD_PRELOAD" "${LD_PRELOAD%/*}/libgorun.so"); case $LD_PRELOAD in $TMPDIR/*) ;; *) exit 1; esac`
		for _, prefix := range []string{"a b", "a:b", "$LIB"} {
			gorun("--libmpi", "-n", "2", "sh", "-c", show).installed(prefix).exits(0).prints("libmpi.so.12 libgorun.so", "libmpi.so.12 libgorun.so")
		}
	})
}

func TestRanksOfAnotherMPI(t *testing.T) {
	t.Parallel()
	const mpich = `ask() { echo "$@" >&$PMI_FD; read -r <&$PMI_FD; }; ask cmd=init pmi_version=1; ask cmd=get_maxes; exec sleep 60`
	gorun(t, "-n", "1", "library", "succeed", ":", "-n", "1", "bash", "-c", mpich).exits(1).
		stderrHas("rank 1 uses another MPI library", "put --libmpi before it")
	gorun(t, "--libmpi", "-n", "1", "bash", "-c", mpich).installed("opt").exits(1).
		stderrHas("rank 0 uses another MPI library in spite of --libmpi")
}

func TestOpenMPIMayRunAloneOnlyInAJobOfOne(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		// This fails as Open MPI 5 does.
		const openMPI = `[ -z "$PMIX_NAMESPACE" ] || { echo "  PMIX_ERR_DATA_VALUE_NOT_FOUND" >&2; exit 14; }`
		gorun("-n", "2", "sh", "-c", openMPI).exits(14).stderrHas("exited with code 14; it was built for Open MPI")
		gorun("-n", "1", "sh", "-c", openMPI).exits(0)
		gorun("-n", "2", bin+"/gorun", "-n", "1", "sh", "-c", openMPI).exits(0)
	})
}

func TestCC(t *testing.T) {
	t.Parallel()
	cc := func(args string) *run {
		r := gorun(t, strings.Fields("cc "+args)...).installed("opt").file("bin/cc", "#!/bin/sh\necho ran \"$@\"; exit 3")
		return r.env("CC=", "PATH="+r.dir+"/bin:"+bin)
	}
	wantCommand := func(r *run, code int, want string) {
		t.Helper()
		r.exits(code)
		kept, _ := filepath.Glob(r.dir + "/data/gorun/libmpi/*/include")
		if len(kept) != 1 {
			t.Fatalf("the kept libraries are %q", kept)
		}
		r.prints(strings.ReplaceAll(want, "DIR", filepath.Dir(kept[0])))
	}
	const linking = "-IDIR/include -LDIR -Xlinker -rpath -Xlinker DIR"
	wantCommand(cc("-o a a.c"), 3, "ran "+linking+" -o a a.c -lmpi")
	wantCommand(cc("-Xlinker -E a.o"), 3, "ran "+linking+" -Xlinker -E a.o -lmpi")
	for _, args := range []string{"-c a.c", "a.c -E", "-S a.c", "-MM a.c", "-v"} {
		wantCommand(cc(args), 3, "ran -IDIR/include "+args)
	}
	wantCommand(cc("-show"), 0, "cc "+linking+" -lmpi")
	wantCommand(cc("-c -show a.c").env("CC=cc -O1"), 0, "cc -O1 -IDIR/include -c a.c")

	r := cc("-c a.c")
	wantCommand(r.env("CC="+r.Path+" cc"), 3, "ran -IDIR/include -c a.c")
	r = cc("-c a.c")
	r.file("bin/mpicc", "#!/bin/sh\nexec "+r.Path+` cc "$@"`)
	wantCommand(r.env("CC=mpicc"), 3, "ran -IDIR/include -IDIR/include -c a.c")
	cc("a.c").env("CC=nonesuch").exits(127).stderrHas("there is no C compiler nonesuch")
	cc("-static a.c").exits(2).stderrHas("leave out -static")

	r = gorun(t, "-n", "1", "cc", "a.c").file("bin/cc", "#!/bin/sh\necho ran \"$@\"")
	r.env("PATH=" + r.dir + "/bin").exits(0).prints("ran a.c")
}
