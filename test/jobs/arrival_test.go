package jobs

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
)

// otherMPI is a shell script that opens the PMI conversation as MPICH does.
const otherMPI = `ask() { echo "$@" >&$PMI_FD; read -r <&$PMI_FD; }
	ask cmd=init pmi_version=1 pmi_subversion=1; ask cmd=get_maxes`

// inShell has each rank run a script, in which "$@" is the test's own program.
func (s setup) inShell(script string) setup {
	s.wrapper, s.launch.Timeout = []string{"bash", "-c", script, "bash"}, 30*time.Second
	return s
}

func TestLateRankIsNamedAndMayJoin(t *testing.T) {
	t.Parallel()
	cmd := sm.inShell(`read -r; exec "$@"`).command(t, 3, "nothing") // only rank 0 has input to wait for
	input, output := value(cmd.StdinPipe()), bufio.NewReader(value(cmd.StderrPipe()))
	must(cmd.Start())
	wantPhrases(t, value(output.ReadString('\n')), "waiting in Init", "1 of 3 ranks")
	wantPhrases(t, value(output.ReadString('\n')), "rank 0: not in Init yet, running bash -c")
	must(input.Close())
	if rest, err := value(io.ReadAll(output)), cmd.Wait(); err != nil {
		t.Errorf("%v\n%s", err, rest)
	}
}

func TestRankOfAnotherMPI(t *testing.T) {
	t.Parallel()
	for rank := range 2 {
		s := sm.inShell(fmt.Sprintf(`[ $PMI_RANK = %d ] || exec "$@"; %s; exec sleep 60`, rank, otherMPI))
		wantPhrases(t, s.runFailing(t, 2, "nothing"), fmt.Sprintf("rank %d uses another MPI library", rank), "it runs bash -c")
	}
}

func TestJobsWithoutTheLibraryStayQuiet(t *testing.T) {
	t.Parallel()
	var jobs []func() error
	for _, script := range []string{
		`sleep 6`,
		`[ $PMI_RANK = 0 ] || sleep 6; ` + otherMPI + `; ask cmd=barrier_in; ask cmd=finalize`,
	} {
		cmd := sm.inShell(script).command(t, 2, "nothing")
		output := value(cmd.StderrPipe())
		must(cmd.Start())
		jobs = append(jobs, func() error {
			if said := value(io.ReadAll(output)); len(said) > 0 {
				t.Errorf("%s: gorun said: %s", script, said)
			}
			return cmd.Wait()
		})
	}
	for _, wait := range jobs {
		must(wait())
	}
}

var _ = defineScenarios(map[string]scenario{"nothing": func(context.Context, *mpi.Comm) {}})
