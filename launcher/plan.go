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

// plan writes the agent's orders.
func (h *host) plan() (agentproto.Plan, error) {
	j := h.job
	plan := agentproto.Plan{Size: len(j.placement.appOfRank), BindToCore: j.cfg.BindToCore}
	for _, rank := range h.ranks {
		plan.Ranks = append(plan.Ranks, agentproto.Rank{Rank: rank, App: j.placement.appOfRank[rank]})
	}
	switch {
	case j.build != nil:
		plan.Scratch = j.build.scratch
	case h.route != direct:
		plan.Timeout = j.cfg.HostTimeout
	default:
		// Rank 0 then takes only what it reads. But job control does not reach into
		// the agent's session, so from the background it would take the shell's keys.
		plan.InheritStdin = h.ranks[0] == 0 && !inBackground()
	}
	for i, app := range j.cfg.Apps {
		planned := agentproto.App{Program: j.programs[i].Program, Args: app.Args, Env: app.Env, Dir: app.Dir, NeedDir: app.Dir != ""}
		var err error
		if planned.NeedDir || h.route != direct {
			if planned.Dir, err = filepath.Abs(cmp.Or(app.Dir, ".")); err != nil {
				return plan, fmt.Errorf("finding the working directory: %w", err)
			}
		}
		if h.route == viaSSH { // srun passes the environment on itself
			planned.Env = append(slices.DeleteFunc(os.Environ(), describesThisHost), app.Env...)
		}
		if digest := j.programs[i].digest; digest != nil && h.route != direct {
			if planned.Program.Digest, err = digest(); err != nil {
				return plan, err
			}
		}
		plan.Apps = append(plan.Apps, planned)
	}
	return plan, nil
}

// describesThisHost reports whether a setting belongs to this host or login, and
// would be wrong on another.
func describesThisHost(setting string) bool {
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
