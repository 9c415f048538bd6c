/* Every predefined operation, on the types that it is defined for. The operands are small and whole,
 * so no result depends on the order of combining. */
#include <complex.h>
#include <stdbool.h>
#include <stdint.h>

#include "walk.h"

enum { COUNT = 8 };

/* The operations are in an order that gives each kind of type a range of them. */
enum { MIN, MAX, SUM, PROD, BAND, BOR, BXOR, LAND, LOR, LXOR, MINLOC, MAXLOC };

static const struct {
    MPI_Op op;
    const char *name;
} ops[] = {
    {MPI_MIN, "min"},   {MPI_MAX, "max"},   {MPI_SUM, "sum"},       {MPI_PROD, "prod"},
    {MPI_BAND, "band"}, {MPI_BOR, "bor"},   {MPI_BXOR, "bxor"},     {MPI_LAND, "land"},
    {MPI_LOR, "lor"},   {MPI_LXOR, "lxor"}, {MPI_MINLOC, "minloc"}, {MPI_MAXLOC, "maxloc"},
};

/* operand returns this rank's element i. The columns have zeros, ties and both signs. */
static int operand(int i) {
    static const int operands[RANKS][COUNT] = {
        {0, 1, -2, 3, 0, 2, -1, 1},
        {0, 2, 1, 3, 0, 0, -3, 0},
        {0, 3, -2, 1, 2, 2, -1, 1},
        {0, 1, 3, 3, 0, 1, -2, 0},
    };
    return operands[rank][i];
}

/* REDUCE applies a range of operations to items of a C type. The other arguments give item i, and
 * two numbers that show its result. */
#define REDUCE(T, type, first, last, item, shown, also_shown)                                      \
    for (int o = first; o <= last; o++) {                                                          \
        typedef T Item;                                                                            \
        Item out[COUNT], in[COUNT];                                                                \
        for (int i = 0; i < COUNT; i++)                                                            \
            out[i] = item;                                                                         \
        MPI_Allreduce(out, in, COUNT, type, ops[o].op, MPI_COMM_WORLD);                            \
        for (int i = 0; i < COUNT; i++)                                                            \
            note_result(type, o, shown, also_shown);                                               \
    }

#define SCALAR(T, type, first, last) REDUCE(T, type, first, last, (T)operand(i), in[i], 0)

#define COMPLEX(T, type)                                                                           \
    REDUCE(T complex, type, SUM, PROD, operand(i) + I * operand(COUNT - 1 - i), __real__ in[i],    \
           __imag__ in[i])

#define PAIR(T, type)                                                                              \
    REDUCE(struct { T value; int index; }, type, MINLOC, MAXLOC, ((Item){operand(i), 9 - rank}),   \
           in[i].value, in[i].index)

static void note_result(MPI_Datatype type, int op, long double a, long double b) {
    char name[MPI_MAX_OBJECT_NAME];
    int length;
    MPI_Type_get_name(type, name, &length);
    /* Adding zero drops the sign of a zero, which does depend on the order. */
    note("%s of %s: %.0Lf %.0Lf", ops[op].name, name, a + 0.0L, b + 0.0L);
}

void walk_operations(void) {
    SCALAR(signed char, MPI_SIGNED_CHAR, MIN, LXOR)
    SCALAR(unsigned char, MPI_UNSIGNED_CHAR, MIN, LXOR)
    SCALAR(short, MPI_SHORT, MIN, LXOR)
    SCALAR(int, MPI_INT, MIN, LXOR)
    SCALAR(unsigned, MPI_UNSIGNED, MIN, LXOR)
    SCALAR(long, MPI_LONG, MIN, LXOR)
    SCALAR(uint64_t, MPI_UINT64_T, MIN, LXOR)
    SCALAR(MPI_Aint, MPI_AINT, MIN, BXOR)
    SCALAR(unsigned char, MPI_BYTE, BAND, BXOR)
    SCALAR(bool, MPI_C_BOOL, LAND, LXOR)
    SCALAR(float, MPI_FLOAT, MIN, PROD)
    SCALAR(double, MPI_DOUBLE, MIN, PROD)
    SCALAR(long double, MPI_LONG_DOUBLE, MIN, PROD)
    COMPLEX(float, MPI_C_FLOAT_COMPLEX)
    COMPLEX(double, MPI_C_DOUBLE_COMPLEX)
    COMPLEX(long double, MPI_C_LONG_DOUBLE_COMPLEX)
    PAIR(short, MPI_SHORT_INT)
    PAIR(int, MPI_2INT)
    PAIR(long, MPI_LONG_INT)
    PAIR(float, MPI_FLOAT_INT)
    PAIR(double, MPI_DOUBLE_INT)
    PAIR(long double, MPI_LONG_DOUBLE_INT)

    int first[COUNT], second[COUNT];
    fill(first, COUNT, 1);
    fill(second, COUNT, 2);
    MPI_Reduce_local(first, second, COUNT, MPI_INT, MPI_SUM);
    note_ints("reduce_local", second, COUNT);
}
