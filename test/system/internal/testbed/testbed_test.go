//go:build system

package testbed

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestHostsReachEachOtherUntilCutOff(t *testing.T) {
	t.Parallel()
	c := NewCluster(t)
	c.StartSSH()
	c.AddNetwork("198.51.100.%d/24")
	for _, name := range []string{"b", "b6", c.B.IPv4, c.B.IPv6, "198.51.100.2"} {
		if got := c.A.Shell(`ssh "$1" hostname`, name); got != "b\n" {
			t.Errorf("ssh %s reached %q", name, got)
		}
	}
	c.B.Filter("ip saddr " + c.A.IPv4 + " reject")
	c.C.Isolate()
	for _, name := range []string{"b", "c"} {
		if r := Run(t, c.A.Command("ssh", "-o", "ConnectTimeout=1", name, "true")); r.Code != 255 {
			t.Errorf("ssh %s got through: %v", name, r)
		}
	}
	c.C.Filter()
	c.A.Shell("ssh c true")
}

func TestHiddenFilesStayOnOtherHosts(t *testing.T) {
	t.Parallel()
	c := NewCluster(t)
	dir := t.TempDir()
	c.A.Shell(`touch "$1"`, filepath.Join(dir, "file"))
	c.B.Hide(dir)
	for host, want := range map[*Host]string{c.B: "", c.C: "file\n"} {
		ls := host.Command("ls")
		ls.Dir = dir
		if got := MustRun(t, ls); got != want {
			t.Errorf("%s sees %q, want %q", host.Name, got, want)
		}
	}
}

func TestSlurmSpansTheHostsAndNothingStays(t *testing.T) {
	t.Parallel()
	var dir, stray string
	t.Run("cluster", func(t *testing.T) {
		c := NewCluster(t)
		c.StartSlurm()
		names := strings.Fields(c.A.Shell("srun -N 3 hostname"))
		slices.Sort(names)
		if !slices.Equal(names, []string{"a", "b", "c"}) {
			t.Errorf("srun ran on %q", names)
		}
		dir, stray = c.dir, strings.TrimSpace(c.B.Shell("setsid sleep 600 >/dev/null 2>&1 & echo $!"))
	})
	for _, path := range []string{dir, "/proc/" + stray + "/ns/net"} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is left", path)
		}
	}
}
