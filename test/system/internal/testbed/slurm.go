//go:build system

package testbed

import (
	"crypto/rand"
	"fmt"
	"strings"
)

// slurmConfig is slurm.conf. The hosts share the machine's cores, and each claims to have four,
// and two GPUs.
const slurmConfig = `ClusterName=testbed
SlurmctldHost=a
AuthInfo=socket=/run/munge
SlurmUser=root
StateSaveLocation=%[1]s/slurm-state
SlurmdSpoolDir=%[1]s/slurm-spool-%%n
# The nodes share /tmp, where their PMIx plugins would race to make the same directory.
TmpFS=/run
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
MpiDefault=none
GresTypes=gpu
NodeName=a,b,c CPUs=4 Gres=gpu:2
PartitionName=main Nodes=ALL Default=YES State=UP
`

// StartNewSlurm is StartSlurm with Debian 13's Slurm 24.11, in place of Debian 12's 22.05.
func (c *Cluster) StartNewSlurm() {
	c.t.Helper()
	c.overlayPackages("slurm")
	c.StartSlurm()
}

// StartSlurm makes the hosts a Slurm cluster of three nodes with four CPUs and two GPUs each.
// From then on srun, salloc and sbatch work in the commands of each host.
func (c *Cluster) StartSlurm() {
	c.t.Helper()
	key := c.writeFile("munge-key", rand.Text()+rand.Text(), 0o600)
	// Each host has its own munged. A shared one would reject a message to several nodes as a replay.
	for _, h := range c.Hosts {
		h.startDaemon("/usr/sbin/munged", "--foreground", "--force", "--key-file", key, "--socket", "/run/munge",
			"--pid-file", "/run/munged.pid", "--seed-file", "/run/munged.seed")
		Await(c.t, "munged", func() bool { return h.Shell("ss -Hlx src /run/munge") != "" })
	}

	c.env = append(c.env, "SLURM_CONF="+c.writeFile("slurm.conf", fmt.Sprintf(slurmConfig, c.dir), 0o644))
	c.writeFile("gres.conf", "Name=gpu File=/dev/full\nName=gpu File=/dev/zero\n", 0o644) // any devices will do
	c.makeDir("slurm-state")
	c.A.startDaemon("/usr/sbin/slurmctld", "-D")
	// A node that finds no controller waits a while before it tries again.
	Await(c.t, "slurmctld", func() bool { return c.A.Shell("ss -Hltn sport = :6817") != "" })
	for _, h := range c.Hosts {
		c.makeDir("slurm-spool-" + h.Name)
		h.startDaemon("/usr/sbin/slurmd", "-D")
	}
	Await(c.t, "three idle nodes", func() bool {
		return strings.TrimSpace(Run(c.t, c.A.Command("sinfo", "-h", "-o", "%D %t")).Stdout) == "3 idle"
	})
}
