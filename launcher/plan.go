package launcher

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// plan returns what the host's agent should run. A local agent inherits gorun's environment and
// directory, and sees its files. A remote agent has to be told the directory, the digest of each
// executable and, with ssh, the environment.
func (h *host) plan() (agentproto.Plan, error) {
	j := h.job
	plan := agentproto.Plan{Size: len(j.placement.appOfRank), BindToCore: j.cfg.BindToCore}
	for _, rank := range h.ranks {
		plan.Ranks = append(plan.Ranks, agentproto.Rank{Rank: rank, App: j.placement.appOfRank[rank]})
	}
	switch {
	case j.build != nil:
		plan.Scratch = j.build.scratch
	case h.method != launchLocal:
		plan.Timeout = j.cfg.HostTimeout
	default:
		// If rank 0 inherits standard input, it consumes only what it reads, and leaves the rest
		// for the next command. But job control does not reach into the agent's session, so in a
		// background job rank 0 would steal what the user types at the shell.
		plan.InheritStdin = h.ranks[0] == 0 && !inBackground()
	}
	for i, app := range j.cfg.Apps {
		planned := agentproto.App{Program: j.programs[i].Program, Args: app.Args, Env: app.Env, Dir: app.Dir, NeedDir: app.Dir != ""}
		var err error
		if planned.NeedDir || h.method != launchLocal {
			if planned.Dir, err = filepath.Abs(cmp.Or(app.Dir, ".")); err != nil {
				return plan, fmt.Errorf("finding the working directory: %w", err)
			}
		}
		if h.method == launchSSH { // srun passes the environment on itself
			planned.Env = append(slices.DeleteFunc(os.Environ(), isHostSpecific), app.Env...)
		}
		if digest := j.programs[i].digest; digest != nil && h.method != launchLocal {
			if planned.Program.Digest, err = digest(); err != nil {
				return plan, err
			}
		}
		plan.Apps = append(plan.Apps, planned)
	}
	return plan, nil
}

// isHostSpecific reports whether a NAME=VALUE setting belongs to this host or login session, and
// would be wrong on another host.
func isHostSpecific(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	switch name {
	case "HOME", "USER", "LOGNAME", "SHELL", "HOST", "HOSTNAME", "PWD", "OLDPWD", "TMPDIR",
		"DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "KRB5CCNAME":
		return true
	}
	return slices.ContainsFunc([]string{"SSH_", "XDG_", "SLURM_", "SLURMD_"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}
