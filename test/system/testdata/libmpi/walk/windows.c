/* One-sided calls: each kind of synchronization on each flavour of window. */
#include "walk.h"

enum { COUNT = 16 };

/* A window, with this rank's memory and the place of the ints of the rank on the right. */
struct window {
    MPI_Win win;
    int *memory;
    MPI_Aint start, step;
};

static MPI_Aint at(const struct window *w, int index) { return w->start + index * w->step; }

/* note_memory notes this rank's memory once every rank's accesses are over. */
static void note_memory(const char *label, const struct window *w) {
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, w->win);
    note_ints(label, w->memory, COUNT);
    MPI_Win_unlock(rank, w->win);
    MPI_Barrier(MPI_COMM_WORLD);
}

static void with_fences(const struct window *w, MPI_Datatype spaced) {
    int out[8], in[8] = {0};
    fill(out, 8, 1);
    MPI_Win_fence(MPI_MODE_NOPRECEDE, w->win);
    MPI_Put(out, 4, MPI_INT, right, at(w, 1), 1, spaced, w->win);
    MPI_Get(in, 1, spaced, right, at(w, 10), 4, MPI_INT, w->win);
    MPI_Put(out, 4, MPI_INT, MPI_PROC_NULL, 0, 4, MPI_INT, w->win);
    MPI_Win_fence(0, w->win);
    MPI_Accumulate_c(out, 1, spaced, right, at(w, 3), 1, spaced, MPI_SUM, w->win);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, w->win);
    note_ints("get", in, 8);
    note_memory("after fences", w);
}

static void with_groups(const struct window *w, MPI_Datatype spaced) {
    int out[4];
    MPI_Group world, origin, target;
    MPI_Win_get_group(w->win, &world);
    MPI_Group_incl(world, 1, &left, &origin);
    MPI_Group_incl(world, 1, &right, &target);
    fill(out, 4, 2);
    MPI_Win_post(origin, 0, w->win);
    MPI_Win_start(target, 0, w->win);
    MPI_Accumulate(out, 4, MPI_INT, right, at(w, 8), 1, spaced, MPI_REPLACE, w->win);
    MPI_Win_complete(w->win);
    MPI_Win_wait(w->win);
    note_memory("after post and start", w);
    MPI_Group_free(&world);
    MPI_Group_free(&origin);
    MPI_Group_free(&target);
}

static void with_locks(const struct window *w, MPI_Datatype spaced) {
    int out[4], old[4], seen[3];
    MPI_Request request;
    fill(out, 4, 3);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, right, 0, w->win);
    MPI_Get_accumulate(out, 4, MPI_INT, old, 4, MPI_INT, right, at(w, 0), 1, spaced, MPI_MAX, w->win);
    MPI_Win_flush(right, w->win);
    MPI_Fetch_and_op(NULL, &seen[0], MPI_INT, right, at(w, 15), MPI_NO_OP, w->win);
    MPI_Win_flush_local(right, w->win);
    MPI_Compare_and_swap(&out[0], &seen[0], &seen[1], MPI_INT, right, at(w, 15), w->win);
    MPI_Win_flush(right, w->win);
    MPI_Compare_and_swap(&out[1], &seen[0], &seen[2], MPI_INT, right, at(w, 15), w->win); /* fails */
    MPI_Win_unlock(right, w->win);
    note_ints("get_accumulate", old, 4);
    note_ints("fetch and swaps", seen, 3);
    note_memory("after a lock", w);

    MPI_Win_lock_all(0, w->win);
    MPI_Rput(out, 4, MPI_INT, right, at(w, 5), 1, spaced, w->win, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Win_flush_all(w->win);
    MPI_Rget(old, 4, MPI_INT, right, at(w, 4), 4, MPI_INT, w->win, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Win_unlock_all(w->win);
    note_ints("rget", old, 4);
    note_memory("after lock_all", w);
}

static void use(struct window *w) {
    int *flavor, *unit, found;
    MPI_Aint *size;
    MPI_Win_get_attr(w->win, MPI_WIN_CREATE_FLAVOR, &flavor, &found);
    MPI_Win_get_attr(w->win, MPI_WIN_DISP_UNIT, &unit, &found);
    MPI_Win_get_attr(w->win, MPI_WIN_SIZE, &size, &found);
    note("a window of flavour %d, unit %d and size %ld", *flavor, *unit, *size);

    MPI_Datatype spaced = every_other(4);
    fill(w->memory, COUNT, 0);
    with_fences(w, spaced);
    with_groups(w, spaced);
    with_locks(w, spaced);
    MPI_Type_free(&spaced);
}

/* All ranks add to one counter at once, and no addition may be lost. */
static void contend(const struct window *w) {
    int one = 1, old;
    MPI_Win_lock_all(0, w->win);
    for (int i = 0; i < 20; i++) {
        MPI_Fetch_and_op(&one, &old, MPI_INT, 0, 0, MPI_SUM, w->win);
        MPI_Win_flush(0, w->win);
    }
    MPI_Win_unlock_all(w->win);
    note_memory("after contention", w);
}

static void load_from_the_right(const struct window *w) {
    int unit, *theirs;
    MPI_Aint size;
    MPI_Win_shared_query(w->win, right, &size, &unit, &theirs);
    note("the rank on the right has %ld bytes, %td ints from mine", size, theirs - w->memory);
    MPI_Win_fence(0, w->win);
    note_ints("its memory", theirs, COUNT);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, w->win);
}

void walk_windows(void) {
    int memory[COUNT];
    struct window w = {.memory = memory, .step = 1};
    MPI_Win_create(memory, sizeof memory, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &w.win);
    use(&w);
    contend(&w);
    MPI_Win_free(&w.win);

    MPI_Win_allocate(sizeof memory, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &w.memory, &w.win);
    use(&w);
    contend(&w);
    MPI_Win_free(&w.win);

    MPI_Win_allocate_shared(sizeof memory, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &w.memory, &w.win);
    use(&w);
    load_from_the_right(&w);
    MPI_Win_free(&w.win);

    MPI_Aint address;
    w = (struct window){.memory = memory, .step = sizeof(int)};
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &w.win);
    MPI_Win_attach(w.win, memory, sizeof memory);
    MPI_Get_address(memory, &address);
    MPI_Sendrecv(&address, 1, MPI_AINT, left, 0, &w.start, 1, MPI_AINT, right, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    use(&w);
    MPI_Win_detach(w.win, memory);
    MPI_Win_free(&w.win);
}
