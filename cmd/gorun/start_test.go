//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestArgumentsArriveExactly(t *testing.T) {
	locallyAndOverSSH(t, func(t *testing.T, gorun launchFunc) {
		args := []string{"", "a b", `'"\`, "$HOME `id` *", "x\ny", "\xff\xfe", "-n", "3", "--help", "--", ":", "next", "--mca", ":"}
		got := gorun(append([]string{"-n", "1", "printf", "<%s>"}, args...)...).exits(0).stdout.String()
		if want := "<" + strings.Join(args, "><") + ">"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestEnvironment(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("-np", "1", "--oversubscribe", "--allow-run-as-root", "-x", "SET=a=b 'c'", "-x", "HOSTNAME", "--mca", "some_name", "-1", "--btl=sm,tcp",
			"printenv", "SET", "HOSTNAME", "INHERITED", "GORUN_MCA_some_name", "GORUN_MCA_btl", "PMI_SIZE").
			env("SET=old", "INHERITED=\xff", "PMI_SIZE=9").exits(0).prints("a=b 'c'", "here", "\xff", "-1", "sm,tcp", "1")
	})
}

func TestWorkingDirectory(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		r := gorun("-n", "1", "pwd", ":", "-n", "1", "--wdir", "sub dir", "./where").file("where", "#!/bin/sh\npwd").file("sub dir/file", "")
		r.exits(0).prints(r.dir, r.dir+"/sub dir")
		gorun("--wdir", "nowhere", "pwd").exits(1).stderrHas("/nowhere does not exist")
	})
}

func TestSeveralPrograms(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		const script = "echo $0 $PMI_RANK/$PMI_SIZE $ALL $OWN $*"
		gorun("-x", "ALL=all", "sh", "-c", script, "one", ":", "x", ":", "-np", "2", "-x", "OWN=own", "sh", "-c", script, "two", ":", "-n", "1", "sh", "-c", script, "three").
			exits(0).prints("one 0/4 all : x", "two 1/4 all own", "two 2/4 all own", "three 3/4 all")
	})
}

func TestGOMAXPROCS(t *testing.T) {
	t.Parallel()
	if os.Getenv("GOMAXPROCS") == "" {
		gorun(t, "-n", "1", "printenv", "GOMAXPROCS").exits(0).prints(fmt.Sprint(max(runtime.GOMAXPROCS(0), 2)))
	}
	gorun(t, "printenv", "GOMAXPROCS").exits(0).prints(slices.Repeat([]string{"2"}, runtime.NumCPU())...)
	gorun(t, "-n", "1", "printenv", "GOMAXPROCS").env("GOMAXPROCS=1").exits(0).prints("1")
	gorun(t, "-n", "1", "-x", "GOMAXPROCS=7", "printenv", "GOMAXPROCS").exits(0).prints("7")
}

func TestTimerSlackGrowsWithTheRanksOnACore(t *testing.T) {
	t.Parallel()
	const file = "/proc/self/timerslack_ns"
	inherited, err := os.ReadFile(file)
	if err != nil || runtime.NumCPU() > 8 {
		t.Skip("this needs timer slack, and few enough cores to oversubscribe")
	}
	for perCore, want := range map[int]string{1: strings.TrimSpace(string(inherited)), 4: "800000"} {
		ranks := perCore * runtime.NumCPU()
		gorun(t, "-n", fmt.Sprint(ranks), "cat", file).exits(0).prints(slices.Repeat([]string{want}, ranks)...)
	}
}

// countCores returns how many cores the test may run on. The CPUs of one core have the
// same list of siblings.
func countCores(t *testing.T) int {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	cores := map[string]bool{}
	for cpu := range len(allowed) * 64 {
		if allowed.IsSet(cpu) {
			siblings, _ := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu))
			cores[cmp.Or(string(siblings), fmt.Sprint(cpu))] = true
		}
	}
	return len(cores)
}

func TestBinding(t *testing.T) {
	t.Parallel()
	cores := countCores(t)
	distinctSets := func(args ...string) []string {
		out := gorun(t, append(args, "grep", "Cpus_allowed_list", "/proc/self/status")...).exits(0).stdout.String()
		return slices.Compact(slices.Sorted(strings.Lines(out)))
	}
	status, _ := os.ReadFile("/proc/self/status")
	if sets := distinctSets("-n", "2"); len(sets) != 1 || !strings.Contains(string(status), sets[0]) {
		t.Errorf("by default, ranks have the CPUs %q, and not gorun's", sets)
	}
	if sets := distinctSets("-n", fmt.Sprint(cores+1), "--bind-to", "core"); len(sets) != cores {
		t.Errorf("on %d cores, bound ranks have the CPUs %q", cores, sets)
	}
}

func TestDescriptorLimit(t *testing.T) {
	t.Parallel()
	// The barrier keeps all the ranks alive at once.
	const script = `echo "cmd=init pmi_version=1 pmi_subversion=1" >&$PMI_FD; read -u $PMI_FD
		for cmd in barrier_in finalize; do echo cmd=$cmd >&$PMI_FD; read -u $PMI_FD; done; echo ok`
	gorun(t, "-n", "256", "bash", "-c", script).viaShell(`ulimit -n 1024; exec "$@"`).exits(0).prints(slices.Repeat([]string{"ok"}, 256)...)
	gorun(t, "-n", "50", "sleep", "60").viaShell(`ulimit -n 64; exec "$@"`).exits(1).stderrHas("50 ranks on a host need `ulimit -n 214`")
}

func TestWrapperMayUseLowDescriptors(t *testing.T) {
	t.Parallel()
	gorun(t, "-n", "2", "sh", "-c", `exec 3>&1 4>&1 5>&1 6>&1 7>&1 8>&1 9>&1; rank "init barrier finalize"`).exits(0)
}

func TestProgramThatCannotRun(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("no-such-program").exits(127).stderrHas("no-such-program: no such program in PATH")
		gorun("./missing").exits(127).stderrIs("gorun: ./missing: no such file or directory\n")
		gorun("./script").file("script", "echo").viaShell(`chmod -x script; exec "$@"`).exits(126).stderrHas("chmod +x ./script")
		gorun("./script").file("script", "echo").exits(126).stderrHas("without a #! line")
		gorun("./script").file("script", "#!/bin/sh\r\necho\r\n").exits(127).stderrHas("carriage return")
	})
}

const helloSource = "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(os.Args[1] + \"\\n\") }\n"

func TestBuildsGoFirst(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("-n", "2", "./other/cmd", ":", ":", "-n", "1", "hello.go", "argument.go").
			file("hello.go", helloSource).file("other/go.mod", "module example.com/other\n").file("other/cmd/main.go", helloSource).
			exits(0).prints(":", ":", "argument.go")
	})
}

func TestBuildFailures(t *testing.T) {
	t.Parallel()
	gorun(t, "bad.go").file("bad.go", "package main\nfunc main() { oops }\n").exits(1).
		stderrHas("bad.go:2:15: undefined: oops", "gorun: cannot build bad.go")
	gorun(t, "example.com/m/lib").file("go.mod", "module example.com/m\n").file("lib/lib.go", "package lib\n").exits(1).stderrHas("no main packages")
	gorun(t, "a.go").file("a.go", helloSource).env("PATH=/nowhere").exits(126).stderrHas("no `go` in PATH")
}

func TestKilledDuringABuild(t *testing.T) {
	t.Parallel()
	for sig, code := range map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGINT: 130} {
		r := gorun(t, "a.go").file("a.go", helloSource).file("bin/go", "#!/bin/sh\ntouch $GOTMPDIR/work; echo ready; exec sleep 60")
		r.env("PATH="+r.dir+"/bin:"+os.Getenv("PATH")).start().awaitOutput("ready", 1).signal(sig).exits(code)
	}
}

func TestMistakesOnTheCommandLine(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"":                          "no program to run",
		"-n 2":                      "no program to run",
		"-n":                        "-n needs a value",
		"-n true":                   `-n "true": it must be a number`,
		"-n 0 true":                 "from 1 to",
		"-n 99999999999 true":       "from 1 to",
		"-n4 true":                  "did you mean -n 4?",
		"--tag-ouptut true":         "unknown flag --tag-ouptut: did you mean --tag-output?",
		"--mca btl":                 "--mca needs a name and a value",
		"--bind-to socket true":     "it must be none or core",
		"--timeout soon true":       "such as 90 (seconds)",
		"-H a:x true":               `"x" is not a number of slots`,
		"-H -oProxyCommand=id true": "is not a host's name",
		"-H a --hostfile f true":    "not both",
		"true : -n 2":               "no program to run after ':'",
		"true : -n 2 -H a true":     "only -n, -x and --wdir apply",
	} {
		gorun(t, strings.Fields(args)...).exits(2).stderrHas(want, "gorun --help")
	}
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	gorun(t, "--help").exits(0).awaitOutput("Examples:", 1).stderrIs("")
	gorun(t, "help").exits(0).awaitOutput("Examples:", 1).stderrIs("")
	gorun(t, "--version").exits(0).awaitOutput(runtime.GOARCH, 1)
}
