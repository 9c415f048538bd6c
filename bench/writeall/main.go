// Writeall compares mpiio's WriteAtAll with another MPI's MPI_File_write_all, on a cube that is cut among
// the ranks:
//
//	go run ./bench/writeall -mpicc mpicc.mpich -mpiexec mpiexec.mpich
//
// The two take turns, job by job, and must write the same bytes. Each figure is the median time of a write
// to an empty file, with no sync.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/launcher"
)

//go:embed twin/writeall.c
var twinSource string

var (
	mpicc   = flag.String("mpicc", "mpicc.mpich", "the other MPI's compiler `command`")
	mpiexec = flag.String("mpiexec", "mpiexec.mpich", "its launcher's `command`")
	dir     = flag.String("dir", os.TempDir(), "a `directory` on the file system to write to")
	sides   = flag.String("sides", "64,250,400", "the `list` of sides of the cube, in float64s")
	grids   = flag.String("grids", "2x2x2,3x2x2,1x1x2", "the `list` of ways to cut it, with a rank for each box")
	rounds  = flag.Int("rounds", 5, "how many jobs each MPI runs for a row")
)

// writesInJob is how many writes a job times. One more before them warms it up.
const writesInJob = 3

// This program starts itself again with one of these as its first argument.
const (
	asLauncher = "as-launcher"
	asRank     = "as-rank"
)

func main() {
	launcher.ServeAgent()
	log.SetFlags(0)
	flag.Parse()
	var err error
	switch args := flag.Args(); {
	case len(args) == 0:
		err = compare()
	case args[0] == asRank && len(args) == 7:
		mpi.Main(func(ctx context.Context, c *mpi.Comm) error { return writeCube(ctx, c, args[1:]) })
	case args[0] == asLauncher && len(args) > 2:
		ranks, _ := strconv.Atoi(args[1]) // the launcher refuses zero
		err = launcher.Run(launcher.Config{Apps: []launcher.App{{Program: args[2], Args: args[3:], Ranks: ranks}}})
	default:
		err = fmt.Errorf("unexpected argument %q: see -help", args[0])
	}
	if err != nil {
		log.Fatal("writeall: ", err)
	}
}

// compare builds the twin, and prints a row for each side and grid.
func compare() (err error) {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(*dir, "writeall")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	twin := filepath.Join(scratch, "twin")
	if _, err := output(twinSource, slices.Concat(strings.Fields(*mpicc), []string{"-O2", "-o", twin, "-x", "c", "-", "-x", "none"})); err != nil {
		return err
	}
	fmt.Println("| Cube | Cut into | gorun, ms | Other MPI, ms | Ratio |\n|---|---|---|---|---|")
	for grid := range strings.SplitSeq(*grids, ",") {
		var x, y, z int
		if _, err := fmt.Sscanf(grid, "%dx%dx%d", &x, &y, &z); err != nil || min(x, y, z, *rounds) < 1 {
			return fmt.Errorf("the grid is %q and -rounds %d: a grid is like 2x2x2, and every number at least 1", grid, *rounds)
		}
		ranks := strconv.Itoa(x * y * z)
		commands := [2][]string{{self, asLauncher, ranks, self, asRank}, append(strings.Fields(*mpiexec), "-n", ranks, twin)}
		for side := range strings.SplitSeq(*sides, ",") {
			seconds, err := measure(commands, filepath.Join(scratch, "cube"), strings.Fields(fmt.Sprintln(side, x, y, z, 1+writesInJob)))
			if err != nil {
				return err
			}
			fmt.Printf("| %s³ | %s | %.1f | %.1f | %.2f |\n", side, grid, 1e3*seconds[0], 1e3*seconds[1], seconds[0]/seconds[1])
		}
	}
	return nil
}

// measure runs two jobs in turn, with a file and args as further arguments, and returns the median time of
// a write in each.
func measure(commands [2][]string, file string, args []string) (medians [2]float64, err error) {
	var times [2][]float64
	var written [2][]byte
	for turn := range 2 * *rounds {
		side := (turn + turn/2) % 2 // they take turns at going first
		out, err := output("", slices.Concat(commands[side], []string{file}, args))
		if err != nil {
			return medians, err
		}
		lines := strings.Fields(out)
		for _, line := range lines[min(1, len(lines)):] {
			seconds, err := strconv.ParseFloat(line, 64)
			if err != nil {
				return medians, fmt.Errorf("%s printed %q", commands[side][0], out)
			}
			times[side] = append(times[side], seconds)
		}
		if written[side] == nil {
			written[side], err = os.ReadFile(file)
		}
		if err := errors.Join(err, os.Remove(file)); err != nil {
			return medians, err
		}
	}
	if !bytes.Equal(written[0], written[1]) || len(times[0]) != len(times[1]) {
		return medians, errors.New("the two MPIs wrote different files, or timed different numbers of writes")
	}
	for side, seconds := range times {
		slices.Sort(seconds)
		medians[side] = seconds[len(seconds)/2]
	}
	return medians, nil
}

// output runs a command with the given input, and returns its standard output.
func output(input string, command []string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command[0], err)
	}
	return string(out), nil
}
