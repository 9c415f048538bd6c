package launcher

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/scheduler"
)

// plan returns what the host's agent should run. A local agent inherits gorun's environment and
// directory, and sees its files. A remote agent has to be told the directory, the digest of each
// executable and, with ssh, the environment.
func (h *host) plan() (agentproto.Plan, error) {
	j := h.job
	plan := agentproto.Plan{Size: len(j.placement.appOfRank), Stdio: h.planStdio()}
	for _, rank := range h.ranks {
		plan.Ranks = append(plan.Ranks, agentproto.Rank{Rank: rank, App: j.placement.appOfRank[rank], CPUs: j.placement.cpusOfRank[rank]})
	}
	switch {
	case j.build != nil:
		plan.Scratch = j.build.scratch
	case h.shell != nil:
		plan.Timeout = j.cfg.HostTimeout
	}
	for i, app := range j.cfg.Apps {
		planned := agentproto.App{Args: app.Args, Env: app.Env, Dir: app.Dir, NeedDir: app.Dir != ""}
		var err error
		if planned.NeedDir || h.shell != nil {
			if planned.Dir, err = filepath.Abs(cmp.Or(app.Dir, ".")); err != nil {
				return plan, fmt.Errorf("finding the working directory: %w", err)
			}
		}
		if h.shell != nil && !h.shell.PassesEnv {
			planned.Env = append(slices.DeleteFunc(os.Environ(), isHostSpecific), app.Env...)
		}
		if planned.Program, err = h.planProgram(j.programs[i]); err != nil {
			return plan, err
		}
		for _, file := range j.libMPI[app.LibMPI] {
			p, err := h.planProgram(file)
			if err != nil {
				return plan, err
			}
			planned.LibMPI = append(planned.LibMPI, p)
		}
		plan.Apps = append(plan.Apps, planned)
	}
	return plan, nil
}

// planProgram returns what the host's agent needs to find one of the job's programs, or to ask for it.
func (h *host) planProgram(p *program) (planned agentproto.Program, err error) {
	planned = p.Program
	planned.Number = slices.Index(h.job.programs, p)
	if p.digest != nil && h.shell != nil {
		planned.Digest, err = p.digest()
	}
	return planned, err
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
	return strings.HasPrefix(name, "SSH_") || strings.HasPrefix(name, "XDG_") || scheduler.IsHostVariable(name)
}
