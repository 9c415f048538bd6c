/* Makes the mistake that the argument names, on two ranks. */
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

static int rank, ints[8];

static void different_collectives(void) {
    if (rank == 0)
        MPI_Bcast(ints, 4, MPI_INT, 0, MPI_COMM_WORLD);
    else
        MPI_Allreduce(MPI_IN_PLACE, ints, 4, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

static void different_counts(void) {
    MPI_Allreduce(MPI_IN_PLACE, ints, 4 + rank, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

static void truncation(void) {
    if (rank == 0)
        MPI_Send(ints, 8, MPI_INT, 1, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(ints, 2, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void wrong_datatype(void) {
    float one = 1;
    if (rank == 0) {
        MPI_Send(&one, 1, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
    } else {
        MPI_Recv(ints, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        printf("received %#x\n", ints[0]);
    }
}

static void missing_function(void) {
    char port[MPI_MAX_PORT_NAME];
    MPI_Open_port(MPI_INFO_NULL, port);
}

static void *no_memory(void) { return mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }

static void bad_send_buffer(void) {
    if (rank == 0)
        MPI_Send(no_memory(), 8, MPI_INT, 1, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(ints, 8, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void bad_receive_buffer(void) {
    if (rank == 0)
        MPI_Send(ints, 8, MPI_INT, 1, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(no_memory(), 8, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* Rank 1 stays outside MPI, so it is one of the library's own threads that meets the bad buffer. */
static void bad_buffer_between_calls(void) {
    MPI_Request request;
    if (rank == 1)
        MPI_Irecv(no_memory(), 8, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        usleep(50000); /* for rank 1 to leave the barrier; the outcome must be the same if it has not */
        MPI_Send(ints, 8, MPI_INT, 1, 0, MPI_COMM_WORLD);
    } else {
        pause();
    }
}

static void null_result(void) { MPI_Comm_dup(MPI_COMM_WORLD, NULL); }

/* The line has no end, and so is still in C's buffer whatever the buffering. */
static void give_up(void) {
    if (rank == 1) {
        printf("the last words");
        MPI_Abort(MPI_COMM_WORLD, 7);
    }
}

/* put_twice has rank 0 put into the four ints that rank 1 attaches, and then from the given one on. */
static void put_twice(int first, int detach) {
    MPI_Win window;
    MPI_Aint address;
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_attach(window, ints, 4 * sizeof(int));
    MPI_Get_address(ints, &address);
    MPI_Bcast(&address, 1, MPI_AINT, 1, MPI_COMM_WORLD);
    for (int round = 0; round < 2; round++) {
        MPI_Win_fence(0, window);
        if (rank == 0)
            MPI_Put(ints, 4, MPI_INT, 1, address + round * first * sizeof(int), 4, MPI_INT, window);
        MPI_Win_fence(0, window);
        if (rank == 0)
            printf("put %d is done\n", round + 1);
        if (detach && round == 0)
            MPI_Win_detach(window, ints);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Win_free(&window);
}

static void past_attached_memory(void) { put_twice(1, 0); }

static void detached_memory(void) { put_twice(0, 1); }

/* The first put is a plain copy in C. The second must be left to Go, which refuses it. */
static void past_allocated_memory(void) {
    int *memory;
    MPI_Win window;
    MPI_Win_allocate(sizeof ints, sizeof *ints, MPI_INFO_NULL, MPI_COMM_WORLD, &memory, &window);
    MPI_Win_lock_all(0, window);
    for (int first = 4; rank == 0; first++) {
        MPI_Put(ints, 4, MPI_INT, 1, first, 4, MPI_INT, window);
        MPI_Win_flush(1, window);
        printf("put at %d is done\n", first);
    }
}

static void abort_job(int number) { MPI_Abort(MPI_COMM_WORLD, number); }

static void abort_in_a_handler(void) {
    if (rank == 1) {
        signal(SIGALRM, abort_job);
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 50000}, NULL);
        MPI_Recv(ints, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

static void abort_within_printf(void) {
    if (rank == 1) {
        printf("the last words");
        signal(SIGALRM, abort_job);
        flockfile(stdout);
        raise(SIGALRM);
    }
}

static void *keep_stdout_locked(void *unused) {
    flockfile(stdout);
    return unused;
}

static void abort_after_finalize(void) {
    pthread_t thread;
    MPI_Finalize();
    if (rank == 0)
        exit(0);
    printf("the last words");
    pthread_create(&thread, NULL, keep_stdout_locked, NULL);
    pthread_join(thread, NULL);
    abort_job(7);
}

#define MISTAKE(name) {#name, name}

static const struct {
    const char *name;
    void (*make)(void);
} mistakes[] = {
    MISTAKE(different_collectives),
    MISTAKE(different_counts),
    MISTAKE(truncation),
    MISTAKE(wrong_datatype),
    MISTAKE(missing_function),
    MISTAKE(bad_send_buffer),
    MISTAKE(bad_receive_buffer),
    MISTAKE(bad_buffer_between_calls),
    MISTAKE(null_result),
    MISTAKE(give_up),
    MISTAKE(abort_in_a_handler),
    MISTAKE(abort_within_printf),
    MISTAKE(abort_after_finalize),
    MISTAKE(past_attached_memory),
    MISTAKE(detached_memory),
    MISTAKE(past_allocated_memory),
};

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        if (strcmp(argv[1], mistakes[i].name) == 0)
            mistakes[i].make();
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
