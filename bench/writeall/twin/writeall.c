// The C twin of ../job.go: the same arguments, the same file and the same output.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int code) {
  if (code != MPI_SUCCESS) {
    char text[MPI_MAX_ERROR_STRING];
    int length;
    MPI_Error_string(code, text, &length);
    fprintf(stderr, "%s\n", text);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  if (argc != 7) {
    fprintf(stderr, "usage: %s FILE SIDE CUTS CUTS CUTS WRITES\n", argv[0]);
    MPI_Abort(MPI_COMM_WORLD, 2);
  }
  int rank, side = atoi(argv[2]), sizes[3], subsizes[3], starts[3];
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int dim = 2, rest = rank; dim >= 0; dim--) {
    int cuts = atoi(argv[3 + dim]), at = rest % cuts;
    sizes[dim] = side;
    starts[dim] = side * at / cuts;
    subsizes[dim] = side * (at + 1) / cuts - starts[dim];
    rest /= cuts;
  }
  int count = subsizes[0] * subsizes[1] * subsizes[2];
  double *cells = malloc(sizeof(double) * (size_t)count);
  for (int i = 0; i < count; i++) cells[i] = rank * 1e9 + i;

  MPI_Datatype box;
  MPI_Type_create_subarray(3, sizes, subsizes, starts, MPI_ORDER_C, MPI_DOUBLE, &box);
  MPI_Type_commit(&box);
  MPI_File file;
  check(MPI_File_open(MPI_COMM_WORLD, argv[1], MPI_MODE_WRONLY | MPI_MODE_CREATE, MPI_INFO_NULL, &file));
  for (int writes = atoi(argv[6]); writes > 0; writes--) {
    check(MPI_File_set_size(file, 0));
    check(MPI_File_set_view(file, 0, MPI_DOUBLE, box, "native", MPI_INFO_NULL));
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    check(MPI_File_write_all(file, cells, count, MPI_DOUBLE, MPI_STATUS_IGNORE));
    double took = MPI_Wtime() - start, longest;
    MPI_Allreduce(&took, &longest, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    if (rank == 0) printf("%g\n", longest);
  }
  check(MPI_File_close(&file));
  MPI_Type_free(&box);
  free(cells);
  MPI_Finalize();
  return 0;
}
