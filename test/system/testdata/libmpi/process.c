/* Uses what the argument names, on two ranks: signals, no_signal_stack, fork, threads or locked_stdout.
 * A rank prints "ok" if all went well. */
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* The frame is far more than a goroutine's stack or Go's signal stack holds, and far less than a C
 * thread's stack. */
enum { FRAME = 256 << 10, TICKS = 20, THREADS = 4, ROUNDS = 200 };

static int rank;
static pid_t peer;
static pthread_t main_thread;
static volatile sig_atomic_t ticks;

static void tick(int number) {
    volatile char frame[FRAME];
    for (int i = FRAME - 1; i >= 0; i--)
        frame[i] = (char)number;
    assert(frame[0] == SIGALRM && pthread_equal(pthread_self(), main_thread));
    if (++ticks == TICKS)
        kill(peer, SIGUSR1);
}

/* Rank 1 sends only when rank 0's handler has told it to, so the handler must run inside MPI_Recv. */
static void signals(void) {
    int pids[2], pid = getpid(), value = 0, number;
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &wanted, NULL);
    MPI_Allgather(&pid, 1, MPI_INT, pids, 1, MPI_INT, MPI_COMM_WORLD);
    peer = pids[1 - rank];
    main_thread = pthread_self();
    if (rank == 0) {
        const struct itimerval often = {{0, 5000}, {0, 5000}}, never = {{0, 0}, {0, 0}};
        signal(SIGALRM, tick);
        setitimer(ITIMER_REAL, &often, NULL);
        MPI_Recv(&value, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        setitimer(ITIMER_REAL, &never, NULL);
        assert(value == SIGUSR1 && ticks >= TICKS);
    } else {
        sigwait(&wanted, &number);
        MPI_Send(&number, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    }
}

/* A library that has used an alternate stack may disable it again. The next call needs one, or a
 * handler's frame would overwrite what lies below a goroutine's stack. */
static void no_signal_stack(void) {
    stack_t stack = {.ss_flags = SS_DISABLE};
    int result = sigaltstack(&stack, NULL);
    MPI_Barrier(MPI_COMM_WORLD);
    sigaltstack(NULL, &stack);
    assert(result == 0 && !(stack.ss_flags & SS_DISABLE));
    signals();
}

static void expect_exit(pid_t child, int code) {
    int status;
    pid_t ended = waitpid(child, &status, 0);
    assert(ended == child && WIFEXITED(status) && WEXITSTATUS(status) == code);
}

/* A receive is pending while the children come and go. */
static void forks(void) {
    int got = -1;
    MPI_Request request;
    MPI_Irecv(&got, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &request);

    pid_t child = fork();
    if (child == 0)
        exit(3); /* this runs the exit handlers too */
    expect_exit(child, 3);

    if ((child = fork()) == 0) {
        execlp("sh", "sh", "-c", "exit 4", (char *)NULL);
        _exit(127);
    }
    expect_exit(child, 4);

    if ((child = fork()) == 0) /* the child is no rank, so its call must fail, and not hang */
        _exit(MPI_Barrier(MPI_COMM_WORLD) == MPI_SUCCESS ? 0 : 5);
    expect_exit(child, 5);

    MPI_Send(&rank, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    assert(got == 1 - rank);
}

struct worker {
    pthread_t thread;
    int tag;
    MPI_Comm comm;
};

/* work exchanges messages on the world, which all threads use, and makes and frees objects. */
static void *work(void *argument) {
    const struct worker *w = argument;
    int is_main;
    MPI_Is_thread_main(&is_main);
    assert(!is_main);
    for (int round = 0; round < ROUNDS; round++) {
        int out[2] = {w->tag, round}, in[2], sum;
        MPI_Datatype pair;
        MPI_Request request;
        MPI_Type_contiguous(2, MPI_INT, &pair);
        MPI_Type_commit(&pair);
        MPI_Irecv(in, 1, pair, 1 - rank, w->tag, MPI_COMM_WORLD, &request);
        MPI_Ssend(out, 1, pair, 1 - rank, w->tag, MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Type_free(&pair);
        assert(in[0] == w->tag && in[1] == round);
        if (round % 20 == 0) {
            MPI_Comm copy;
            MPI_Comm_dup(w->comm, &copy);
            MPI_Allreduce(&w->tag, &sum, 1, MPI_INT, MPI_SUM, copy);
            MPI_Comm_free(&copy);
            assert(sum == 2 * w->tag);
        }
    }
    return NULL;
}

static void threads(void) {
    struct worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i].tag = i;
        MPI_Comm_dup(MPI_COMM_WORLD, &workers[i].comm);
        pthread_create(&workers[i].thread, NULL, work, &workers[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        MPI_Comm_free(&workers[i].comm);
    }
}

static pthread_barrier_t turn;

static void *lock_stdout(void *unused) {
    flockfile(stdout);
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    puts("ok");
    funlockfile(stdout);
    return unused;
}

/* Another thread holds the lock of stdout until MPI_Finalize has returned. */
static int finalize_with_stdout_locked(void) {
    pthread_t thread;
    pthread_barrier_init(&turn, NULL, 2);
    pthread_create(&thread, NULL, lock_stdout, NULL);
    pthread_barrier_wait(&turn);
    MPI_Finalize();
    pthread_barrier_wait(&turn);
    return pthread_join(thread, NULL);
}

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (strcmp(argv[1], "signals") == 0)
        signals();
    else if (strcmp(argv[1], "no_signal_stack") == 0)
        no_signal_stack();
    else if (strcmp(argv[1], "fork") == 0)
        forks();
    else if (strcmp(argv[1], "threads") == 0)
        threads();
    else if (strcmp(argv[1], "locked_stdout") == 0)
        return finalize_with_stdout_locked();
    else
        abort();
    puts("ok");
    return MPI_Finalize();
}
