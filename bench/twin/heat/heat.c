/*
 * heat SIZE STEPS is the C twin of examples/heat, for any MPI. It does the same halo exchange and
 * stencil, but its plate has one hot cell on each rank in place of the example's pipes.
 */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS_PER_CHECK = 100, HALO_REQUESTS = 8 };

/* The size of this rank's part of the plate, without the halo. */
static int rows, columns;

/* The index of a cell. Rows 0 and rows + 1, and columns 0 and columns + 1, are the halo. */
#define AT(y, x) ((y) * (columns + 2) + (x))

/* Creates the persistent requests that exchange the edges of cells with the four neighbors. */
static void plan_halo(MPI_Comm grid, double *cells, MPI_Request *halo)
{
	MPI_Datatype column;
	MPI_Type_vector(rows, 1, columns + 2, MPI_DOUBLE, &column);
	MPI_Type_commit(&column);
	int above, below, left, right;
	MPI_Cart_shift(grid, 0, 1, &above, &below);
	MPI_Cart_shift(grid, 1, 1, &left, &right);
	MPI_Recv_init(&cells[AT(0, 1)], columns, MPI_DOUBLE, above, 0, grid, halo++);
	MPI_Recv_init(&cells[AT(rows + 1, 1)], columns, MPI_DOUBLE, below, 0, grid, halo++);
	MPI_Send_init(&cells[AT(1, 1)], columns, MPI_DOUBLE, above, 0, grid, halo++);
	MPI_Send_init(&cells[AT(rows, 1)], columns, MPI_DOUBLE, below, 0, grid, halo++);
	MPI_Recv_init(&cells[AT(1, 0)], 1, column, left, 0, grid, halo++);
	MPI_Recv_init(&cells[AT(1, columns + 1)], 1, column, right, 0, grid, halo++);
	MPI_Send_init(&cells[AT(1, 1)], 1, column, left, 0, grid, halo++);
	MPI_Send_init(&cells[AT(1, columns)], 1, column, right, 0, grid, halo);
	MPI_Type_free(&column);
}

/* Computes one step: each cell becomes the mean of itself and its four neighbors. */
static void diffuse(double *next, const double *now)
{
	for (int y = 1; y <= rows; y++)
		for (int i = AT(y, 1); i <= AT(y, columns); i++)
			next[i] = 0.2 * (now[i] + now[i - 1] + now[i + 1] + now[i - columns - 2] + now[i + columns + 2]);
	next[AT(1, 1)] = 2;
}

/* Returns the greatest difference between two fields in any cell. */
static double last_change(const double *a, const double *b)
{
	double change = 0;
	for (int y = 1; y <= rows; y++)
		for (int i = AT(y, 1); i <= AT(y, columns); i++)
			if (fabs(a[i] - b[i]) > change)
				change = fabs(a[i] - b[i]);
	return change;
}

int main(int argc, char **argv)
{
	MPI_Init(&argc, &argv);
	int ranks, rank, dims[2] = {0}, periodic[2] = {0}, at[2];
	MPI_Comm grid;
	MPI_Comm_size(MPI_COMM_WORLD, &ranks);
	int size = argc == 3 ? atoi(argv[1]) : 0, steps = argc == 3 ? atoi(argv[2]) : 0;
	if (size < ranks || size > 8192 || steps < 1) {
		fputs("usage: heat SIZE STEPS, with a SIZE from the number of ranks to 8192\n", stderr);
		MPI_Abort(MPI_COMM_WORLD, 2);
	}
	MPI_Dims_create(ranks, 2, dims);
	MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periodic, 0, &grid);
	MPI_Comm_rank(grid, &rank);
	MPI_Cart_coords(grid, rank, 2, at);
	rows = size * (at[0] + 1) / dims[0] - size * at[0] / dims[0];
	columns = size * (at[1] + 1) / dims[1] - size * at[1] / dims[1];

	double *fields[2], communicating = 0;
	MPI_Request halos[2][HALO_REQUESTS];
	for (int i = 0; i < 2; i++) {
		fields[i] = malloc(AT(rows + 2, 0) * sizeof(double));
		if (fields[i] == NULL)
			MPI_Abort(MPI_COMM_WORLD, 1);
		for (int cell = 0; cell < AT(rows + 2, 0); cell++)
			fields[i][cell] = 1; /* from zero, heat would spread as slow subnormal numbers */
		plan_halo(grid, fields[i], halos[i]);
	}
	MPI_Barrier(grid);
	double began = MPI_Wtime();
	for (int step = 0; step < steps; step++) {
		double start = MPI_Wtime();
		MPI_Startall(HALO_REQUESTS, halos[step % 2]);
		MPI_Waitall(HALO_REQUESTS, halos[step % 2], MPI_STATUSES_IGNORE);
		communicating += MPI_Wtime() - start;
		diffuse(fields[1 - step % 2], fields[step % 2]);
		if ((step + 1) % STEPS_PER_CHECK == 0) {
			double change = last_change(fields[0], fields[1]);
			start = MPI_Wtime();
			MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, grid);
			communicating += MPI_Wtime() - start;
		}
	}
	double solving = MPI_Wtime() - began;
	MPI_Allreduce(MPI_IN_PLACE, &solving, 1, MPI_DOUBLE, MPI_MAX, grid);
	MPI_Allreduce(MPI_IN_PLACE, &communicating, 1, MPI_DOUBLE, MPI_MIN, grid);
	if (rank == 0) {
		printf("a step took %.3f us\n", solving * 1e6 / steps);
		printf("the slowest rank communicated for %.3f us a step\n", communicating * 1e6 / steps);
	}
	return MPI_Finalize();
}
