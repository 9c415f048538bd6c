/* Random nested datatypes of every constructor: their bounds, their decoding and their data. */
#include <stdlib.h>
#include <string.h>

#include "walk.h"

enum { SEEDS = 1500, MAX_DEPTH = 3, MAX_BLOCKS = 3, MAX_ARGUMENTS = 32, ITEMS = 2 };

/* No two have the same size, since MPICH crashes on counting the elements of a mixture of such. */
static const MPI_Datatype named[] = {MPI_CHAR, MPI_SHORT, MPI_INT, MPI_DOUBLE};

static unsigned long long state;

/* Half of the types are made of this one alone; for the others it is MPI_DATATYPE_NULL. MPICH crashes
 * on converting a mixture or a darray to external32, and miscounts the elements of some nested ones. */
static MPI_Datatype only;

/* between returns a random number from low to high, inclusive. */
static int between(int low, int high) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return low + (int)(state >> 33) % (high - low + 1);
}

static void release(MPI_Datatype type) {
    int ints, addresses, types, combiner;
    MPI_Type_get_envelope(type, &ints, &addresses, &types, &combiner);
    if (combiner != MPI_COMBINER_NAMED)
        MPI_Type_free(&type);
}

static MPI_Datatype random_subarray(MPI_Datatype old) {
    int dims = between(1, 3), sizes[3], subsizes[3], starts[3];
    for (int d = 0; d < dims; d++) {
        sizes[d] = between(1, 4);
        subsizes[d] = between(1, sizes[d]);
        starts[d] = between(0, sizes[d] - subsizes[d]);
    }
    MPI_Datatype type;
    int order = between(0, 1) ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
    MPI_Type_create_subarray(dims, sizes, subsizes, starts, order, old, &type);
    return type;
}

static MPI_Datatype random_darray(MPI_Datatype old) {
    static const int kinds[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE};
    int dims = between(1, 2), ranks = 1, sizes[2], distributions[2], blocks[2], grid[2];
    for (int d = 0; d < dims; d++) {
        sizes[d] = between(3, 7);
        distributions[d] = kinds[between(0, 2)];
        blocks[d] = distributions[d] == MPI_DISTRIBUTE_CYCLIC ? between(1, 2) : MPI_DISTRIBUTE_DFLT_DARG;
        grid[d] = distributions[d] == MPI_DISTRIBUTE_NONE ? 1 : between(1, 2);
        ranks *= grid[d];
    }
    MPI_Datatype type;
    int owner = between(0, ranks - 1), order = between(0, 1) ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
    MPI_Type_create_darray(ranks, owner, dims, sizes, distributions, blocks, grid, order, old, &type);
    return type;
}

static MPI_Datatype random_type(int depth) {
    if (depth == 0)
        return only != MPI_DATATYPE_NULL ? only : named[between(0, LENGTH(named) - 1)];

    MPI_Datatype type, olds[MAX_BLOCKS];
    int count = between(1, MAX_BLOCKS), lengths[MAX_BLOCKS], places[MAX_BLOCKS];
    MPI_Aint offsets[MAX_BLOCKS];
    for (int i = 0; i < MAX_BLOCKS; i++) {
        olds[i] = random_type(i == 0 ? depth - 1 : between(0, depth - 1));
        lengths[i] = between(1, 3);
        places[i] = between(-4, 8);
        offsets[i] = 8 * between(-8, 24);
    }
    switch (between(0, only == MPI_DATATYPE_NULL ? 11 : 10)) {
    case 0: MPI_Type_dup(olds[0], &type); break;
    case 1: MPI_Type_contiguous(count, olds[0], &type); break;
    case 2: MPI_Type_vector(count, lengths[0], places[0], olds[0], &type); break;
    case 3: MPI_Type_create_hvector(count, lengths[0], offsets[0], olds[0], &type); break;
    case 4: MPI_Type_indexed(count, lengths, places, olds[0], &type); break;
    case 5: MPI_Type_create_hindexed(count, lengths, offsets, olds[0], &type); break;
    case 6: MPI_Type_create_indexed_block(count, lengths[0], places, olds[0], &type); break;
    case 7: MPI_Type_create_hindexed_block(count, lengths[0], offsets, olds[0], &type); break;
    case 8: MPI_Type_create_struct(count, lengths, offsets, olds, &type); break;
    case 9: MPI_Type_create_resized(olds[0], offsets[0], 8 * between(1, 16), &type); break;
    case 10: type = random_subarray(olds[0]); break;
    default: type = random_darray(olds[0]);
    }
    for (int i = 0; i < MAX_BLOCKS; i++)
        release(olds[i]);
    return type;
}

/* decode notes a type's size and bounds, and how it was made, down to the named types. */
static void decode(int seed, MPI_Datatype type) {
    int size, int_count, address_count, type_count, combiner, ints[MAX_ARGUMENTS];
    MPI_Aint lb, extent, true_lb, true_extent, addresses[MAX_ARGUMENTS];
    MPI_Datatype types[MAX_ARGUMENTS];

    MPI_Type_get_envelope(type, &int_count, &address_count, &type_count, &combiner);
    if (combiner == MPI_COMBINER_NAMED) {
        char name[MPI_MAX_OBJECT_NAME];
        MPI_Type_get_name(type, name, &size);
        note("seed %d: %s", seed, name);
        return;
    }
    MPI_Type_size(type, &size);
    MPI_Type_get_extent(type, &lb, &extent);
    MPI_Type_get_true_extent(type, &true_lb, &true_extent);
    note("seed %d: combiner %d, size %d, extent %ld from %ld, true extent %ld from %ld", seed, combiner,
         size, extent, lb, true_extent, true_lb);
    MPI_Type_get_contents(type, int_count, address_count, type_count, ints, addresses, types);
    note_ints("integers", ints, int_count);
    for (int i = 0; i < address_count; i++)
        note("address %ld", addresses[i]);
    for (int i = 0; i < type_count; i++) {
        decode(seed, types[i]);
        release(types[i]);
    }
}

/* Items of a type, and the memory that they span. Their blocks may overlap, but unpacking then writes
 * the same bytes twice, so its order does not matter. */
struct items {
    MPI_Datatype type;
    char *start, *memory;
    size_t span;
};

static struct items random_items(MPI_Datatype type) {
    MPI_Aint lb, extent, true_lb, true_extent;
    MPI_Type_get_extent(type, &lb, &extent);
    MPI_Type_get_true_extent(type, &true_lb, &true_extent);
    size_t span = true_extent + (ITEMS - 1) * extent;
    char *memory = malloc(span);
    for (size_t i = 0; i < span; i++)
        memory[i] = (char)between(1, 126);
    return (struct items){type, memory - true_lb, memory, span};
}

static void pack(int seed, struct items items) {
    int size, written = 0, read = 0;
    MPI_Pack_size(ITEMS, items.type, MPI_COMM_SELF, &size);
    char *packed = calloc(size, 1);
    MPI_Pack(items.start, ITEMS, items.type, packed, size, &written, MPI_COMM_SELF);
    note("seed %d: packed %d bytes, %08x", seed, written, checksum(packed, written));
    memset(items.memory, 0, items.span);
    MPI_Unpack(packed, size, &read, items.start, ITEMS, items.type, MPI_COMM_SELF);
    note("seed %d: unpacked %d bytes, %08x", seed, read, checksum(items.memory, items.span));
    memset(packed, 0, size);
    MPI_Sendrecv(items.start, ITEMS, items.type, 0, 0, packed, size, MPI_PACKED, 0, 0, MPI_COMM_SELF,
                 MPI_STATUS_IGNORE);
    note("seed %d: sent %08x", seed, checksum(packed, written));
    free(packed);
}

static void pack_external(int seed, struct items items) {
    MPI_Aint size, written = 0, read = 0;
    MPI_Pack_external_size("external32", ITEMS, items.type, &size);
    char *packed = calloc(size, 1);
    MPI_Pack_external("external32", items.start, ITEMS, items.type, packed, size, &written);
    note("seed %d: packed %ld bytes of external32, %08x", seed, written, checksum(packed, written));
    memset(items.memory, 0, items.span);
    MPI_Unpack_external("external32", packed, size, &read, items.start, ITEMS, items.type);
    note("seed %d: unpacked %ld bytes of external32, %08x", seed, read, checksum(items.memory, items.span));
    free(packed);
}

/* count_elements notes a message's counts, in its own type and in one that it only partly fills. */
static void count_elements(int seed, struct items items) {
    MPI_Datatype longer;
    MPI_Request request;
    MPI_Status status;
    MPI_Type_contiguous(ITEMS + 1, items.type, &longer);
    MPI_Type_commit(&longer);
    MPI_Isend(items.start, ITEMS, items.type, 0, seed, MPI_COMM_SELF, &request);
    MPI_Probe(0, seed, MPI_COMM_SELF, &status);
    note_status("whole items", &status, items.type);
    note_status("part of an item", &status, longer);

    int size;
    MPI_Get_count(&status, MPI_PACKED, &size);
    char *packed = malloc(size);
    MPI_Recv(packed, size, MPI_PACKED, 0, seed, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    free(packed);
    MPI_Type_free(&longer);
}

void walk_datatypes(void) {
    for (int seed = 0; seed < SEEDS; seed++) {
        state = seed;
        only = seed % 2 ? named[between(0, LENGTH(named) - 1)] : MPI_DATATYPE_NULL;
        int depth = 1 + seed % MAX_DEPTH;
        MPI_Datatype type = random_type(depth);
        MPI_Type_commit(&type);
        decode(seed, type);
        struct items items = random_items(type);
        pack(seed, items);
        if (only != MPI_DATATYPE_NULL)
            pack_external(seed, items);
        if (only != MPI_DATATYPE_NULL || depth == 1)
            count_elements(seed, items);
        free(items.memory);
        MPI_Type_free(&type);
    }
}
