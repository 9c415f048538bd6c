//go:build fftw

// Fft hands a communicator to a C library. The even ranks and the odd ranks each form a team, and
// each team has FFTW find the frequency of a different wave. FFTW's MPI calls and the Go calls
// around them share one communicator and one runtime.
//
// It needs an FFTW that was built for MPICH, such as conda-forge's:
//
//	micromamba create -n fftw -c conda-forge 'fftw=*=mpi_mpich*'
//	micromamba activate fftw
//
// Then, from the root of the repository:
//
//	export CPATH="$CONDA_PREFIX/include"
//	export LIBRARY_PATH="$CONDA_PREFIX/lib" LD_RUN_PATH="$CONDA_PREFIX/lib"
//	go build -tags fftw -o fft ./examples/fft
//	gorun -n 5 ./fft
package main

/*
#cgo LDFLAGS: -lfftw3_mpi -lfftw3
#include <fftw3-mpi.h>
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"unsafe"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/libmpi"
)

// side is the number of rows of the grid, and of columns.
const side = 64

func main() { mpi.Main(run) }

func run(ctx context.Context, world *mpi.Comm) error {
	C.fftw_mpi_init()
	defer C.fftw_mpi_cleanup()

	color := world.Rank() % 2
	team, err := world.Split(ctx, color, world.Rank())
	if err != nil {
		return err
	}
	down, across := 3+color, 7+color // the wave's periods in each direction
	first, spectrum, err := transform(team, func(row, column int) complex128 {
		return cmplx.Rect(1, 2*math.Pi*float64(down*row+across*column)/side)
	})
	if err != nil {
		return err
	}

	// The spectrum of a plane wave is zero but for one peak.
	var deviation float64
	for i, got := range spectrum {
		var want complex128
		if first+i/side == down && i%side == across {
			want = side * side
		}
		deviation += cmplx.Abs(got - want)
	}
	if deviation, err = mpi.AllreduceValue(ctx, team, deviation, mpi.Sum); err != nil {
		return err
	}
	if math.IsNaN(deviation) || deviation > 1e-6 {
		return fmt.Errorf("the spectrum is off by %g", deviation)
	}
	if team.Rank() == 0 {
		fmt.Printf("ok: a team of %d found the one peak, at (%d, %d)\n", team.Size(), down, across)
	}
	return team.Free()
}

// transform computes the Fourier transform of the grid whose values f gives. It is collective. FFTW
// gives each rank some of the rows: transform returns the number of the first, and their values.
func transform(c *mpi.Comm, f func(row, column int) complex128) (first int, values []complex128, err error) {
	handle, err := libmpi.Handle(c)
	if err != nil {
		return 0, nil, err
	}
	comm := C.MPI_Comm(handle)

	// The plan keeps a pointer to the grid, so the grid must be in C's memory.
	var rows, start C.ptrdiff_t
	room := C.fftw_mpi_local_size_2d(side, side, comm, &rows, &start)
	memory := C.fftw_alloc_complex(C.size_t(room))
	if memory == nil {
		return 0, nil, errors.New("FFTW has no memory for the grid")
	}
	defer C.fftw_free(unsafe.Pointer(memory))

	plan := C.fftw_mpi_plan_dft_2d(side, side, memory, memory, comm, C.FFTW_FORWARD, C.FFTW_ESTIMATE)
	if plan == nil {
		return 0, nil, errors.New("FFTW cannot plan the transform")
	}
	defer C.fftw_destroy_plan(plan)

	grid := unsafe.Slice((*complex128)(unsafe.Pointer(memory)), rows*side)
	for i := range grid {
		grid[i] = f(int(start)+i/side, i%side)
	}
	C.fftw_execute(plan)
	return int(start), append(values, grid...), nil
}
