/* Prints the rank, the job's size and the first word of the library's version. Rank 0 then runs the
 * argument, if any, as a shell command: with the environment as it is, and as it was before MPI_Init.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char **copy_environment(void) {
    size_t count = 0;
    while (environ[count])
        count++;
    return memcpy(calloc(count + 1, sizeof *environ), environ, count * sizeof *environ);
}

static void run(const char *command, char **env) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        execle("/bin/sh", "sh", "-c", command, (char *)NULL, env);
        _exit(127);
    }
    waitpid(child, NULL, 0);
}

int main(int argc, char **argv) {
    char version[MPI_MAX_LIBRARY_VERSION_STRING], **original = copy_environment();
    int rank, size, length;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Get_library_version(version, &length);
    printf("rank %d of %d on %s\n", rank, size, strtok(version, " "));
    if (argc > 1 && rank == 0) {
        run(argv[1], environ);
        run(argv[1], original);
    }
    free(original);
    return MPI_Finalize();
}
